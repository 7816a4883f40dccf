/** The same on both databases. The row types in facts.ts and fact-sources.ts explain the columns. */
export const FACT_TABLES_SQL: string[] = [
	`CREATE TABLE facts (
		id TEXT PRIMARY KEY, mailbox TEXT NOT NULL, revision BIGINT NOT NULL, sealed TEXT)`,
	`CREATE UNIQUE INDEX facts_revision ON facts (mailbox, revision)`,
	`CREATE TABLE fact_sources (
		id TEXT PRIMARY KEY, mailbox TEXT NOT NULL, imported_at BIGINT NOT NULL, sealed TEXT NOT NULL)`,
	`CREATE INDEX fact_sources_mailbox ON fact_sources (mailbox)`,
	`CREATE TABLE fact_parts (
		id TEXT PRIMARY KEY, source TEXT NOT NULL, place INTEGER NOT NULL, done INTEGER NOT NULL,
		left_out INTEGER NOT NULL, claim TEXT, claimed_until BIGINT NOT NULL, problem TEXT,
		sealed TEXT NOT NULL)`,
	`CREATE INDEX fact_parts_source ON fact_parts (source, place)`,
];

/** Each table with the columns that order it, for copying. */
export const FACT_TABLES: Record<string, string[]> = {
	facts: ['id'],
	fact_sources: ['id'],
	fact_parts: ['id'],
};
