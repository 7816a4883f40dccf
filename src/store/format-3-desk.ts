/** Spelled as in the index `audit_people`, so that the planner uses it. */
export const BY_PEOPLE = `event IN ('review', 'fact', 'desk')`;

/** The same on both databases. desk-logins.ts explains the table. */
export const DESK_TABLES_SQL: string[] = [
	`CREATE TABLE desk_logins (id TEXT PRIMARY KEY, times INTEGER NOT NULL, expires_at BIGINT NOT NULL)`,
	`CREATE INDEX audit_people ON audit (mailbox, seq, message) WHERE ${BY_PEOPLE}`,
];

/** Each table with the columns that order it, for copying. */
export const DESK_TABLES: Record<string, string[]> = { desk_logins: ['id'] };
