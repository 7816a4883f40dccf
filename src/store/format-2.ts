const REPLY_COLUMNS = `id, mailbox, fingerprint, message, correspondent, label, recipient_key, state,
	claimed_at, sealed, sealed_until, witness, own_copy, verdict, evidence`;

function added(table: string, ...columns: string[]): string[] {
	return columns.map((column) => `ALTER TABLE ${table} ADD COLUMN ${column}`);
}

const MAILBOXES = [
	...added('mailboxes', 'paused_by TEXT', 'copy_failed_at BIGINT', 'login_key TEXT'),
	...added('mailboxes', 'asked_at BIGINT', 'keep_for BIGINT'),
	`CREATE TABLE mailbox_aliases (id TEXT PRIMARY KEY, mailbox TEXT NOT NULL)`,
	`CREATE TABLE alarms (
		mailbox TEXT NOT NULL, cause TEXT NOT NULL, since BIGINT NOT NULL,
		reported INTEGER NOT NULL, noted INTEGER NOT NULL, PRIMARY KEY (mailbox, cause))`,
];

const WATERMARKS = [
	...added(
		'watermarks',
		'numbering BIGINT NOT NULL DEFAULT 1',
		'present_uid BIGINT NOT NULL DEFAULT 0',
		'seen_at BIGINT NOT NULL DEFAULT 0',
		'sweep_every BIGINT NOT NULL DEFAULT 60000',
		'stopped INTEGER NOT NULL DEFAULT 0',
		'retired INTEGER NOT NULL DEFAULT 0',
	),
	// Mail up to `start_uid` may still be asked for by an earlier Start From.
	`UPDATE watermarks SET seen_at = swept_at,
		present_uid = CASE WHEN start_uid > last_uid THEN start_uid ELSE last_uid END`,
];

/** Its unique key gains the author, and SQLite can change a key only by making the table anew. */
const REPLIES = [
	`CREATE TABLE replies_2 (
		id TEXT PRIMARY KEY, mailbox TEXT NOT NULL, fingerprint TEXT NOT NULL, author TEXT NOT NULL,
		route TEXT NOT NULL, copy_key TEXT, message TEXT, correspondent TEXT, label TEXT,
		recipient_key TEXT, state TEXT NOT NULL, claimed_at BIGINT NOT NULL, sealed TEXT,
		sealed_until BIGINT, witness INTEGER NOT NULL, own_copy INTEGER NOT NULL, verdict TEXT,
		evidence TEXT, dismissed INTEGER NOT NULL, UNIQUE (mailbox, fingerprint, author))`,
	`INSERT INTO replies_2 (${REPLY_COLUMNS}, author, route, dismissed)
		SELECT ${REPLY_COLUMNS}, 'gate', 'answer', 0 FROM replies`,
	`DROP TABLE replies`,
	`ALTER TABLE replies_2 RENAME TO replies`,
	// Has all that the caps ask for, so that they read no row.
	`CREATE INDEX replies_recent ON replies (mailbox, claimed_at, state, recipient_key)`,
	`CREATE INDEX replies_open ON replies (claimed_at) WHERE state = 'claimed'`,
	`CREATE INDEX replies_expiry ON replies (sealed_until) WHERE sealed_until IS NOT NULL`,
	`CREATE INDEX replies_troubled ON replies (mailbox, dismissed)
		WHERE (state IN ('uncertain', 'rejected') OR verdict = 'differs')`,
	`CREATE INDEX replies_copy ON replies (mailbox, copy_key) WHERE copy_key IS NOT NULL`,
	`CREATE INDEX replies_correspondent ON replies (correspondent)`,
];

const ANSWERED = `EXISTS (SELECT 1 FROM replies r WHERE r.mailbox = messages.mailbox
	AND r.fingerprint = messages.fingerprint AND r.state = 'sent')`;

const MESSAGES = [
	`CREATE TABLE positions (
		message TEXT PRIMARY KEY, numbering BIGINT NOT NULL, uid BIGINT NOT NULL,
		moved INTEGER NOT NULL)`,
	`INSERT INTO positions (message, numbering, uid, moved)
		SELECT m.id, CASE WHEN m.uid_validity = w.uid_validity THEN 1 ELSE 0 END, m.uid, 0
		FROM messages m LEFT JOIN watermarks w ON w.id = m.watermark`,
	...added('messages', 'content_key TEXT', 'copy_key TEXT', 'text_key TEXT', 'hold TEXT'),
	...added('messages', 'decision TEXT', 'route TEXT', 'assurance TEXT', 'reasons TEXT'),
	...added('messages', 'cited TEXT', 'waiting_since BIGINT', 'message_id_key TEXT'),
	`DROP INDEX messages_organize`,
	// A draft could follow an approval or a hold, so its route is not known.
	`UPDATE messages SET content_key = fingerprint,
		hold = CASE WHEN migrated = 1 THEN 'migrated' END,
		route = CASE WHEN outcome = 'held' THEN 'person'
			WHEN outcome IN ('approved', 'refused') THEN 'answer' END,
		waiting_since = CASE WHEN state = 'settled' AND notice IS NULL
			AND outcome IN ('held', 'drafted', 'refused') AND NOT ${ANSWERED} THEN received_at END,
		organize = CASE WHEN organize = 'answered' AND ${ANSWERED} THEN 'handled' ELSE organize END`,
	...['uid_validity', 'uid', 'migrated'].map((it) => `ALTER TABLE messages DROP COLUMN ${it}`),
	`CREATE INDEX messages_organize ON messages (watermark, organize) WHERE organize = 'handled'`,
	`CREATE INDEX messages_open ON messages (mailbox, state) WHERE state <> 'settled'`,
	`CREATE INDEX messages_fingerprint ON messages (fingerprint, mailbox)`,
	`CREATE INDEX messages_copy ON messages (copy_key) WHERE copy_key IS NOT NULL`,
	`CREATE INDEX messages_correspondent ON messages (correspondent)`,
	// It has all that the waiting lists are counted by.
	`CREATE INDEX messages_for_person
		ON messages (mailbox, waiting_since, reason, state, outcome, route, assurance, fingerprint)
		WHERE waiting_since IS NOT NULL`,
	`CREATE INDEX messages_migrated ON messages (mailbox, hold, waiting_since) WHERE hold = 'migrated'`,
];

const DECISIONS = [
	...added(
		'decisions',
		`author TEXT NOT NULL DEFAULT 'gate'`,
		`route TEXT NOT NULL DEFAULT 'person'`,
		'assurance TEXT',
		`reasons TEXT NOT NULL DEFAULT ''`,
		'test INTEGER NOT NULL DEFAULT 0',
		'supersedes TEXT',
		'terms TEXT',
	),
	`UPDATE decisions SET route = 'answer' WHERE approved = 1`,
	`ALTER TABLE decisions DROP COLUMN approved`,
];

const DRAFTS = [
	...added(
		'drafts',
		'mailbox TEXT',
		'fingerprint TEXT',
		'handle TEXT',
		'kind TEXT',
		'outdated INTEGER NOT NULL DEFAULT 0',
	),
	`CREATE INDEX drafts_filed ON drafts (mailbox, outdated, fingerprint) WHERE handle IS NOT NULL`,
];

/** The same on both databases. */
export const FORMAT_2 = [
	...MAILBOXES,
	...WATERMARKS,
	...REPLIES,
	...MESSAGES,
	...DECISIONS,
	...DRAFTS,
	`CREATE TABLE records (
		id TEXT PRIMARY KEY, correspondent TEXT NOT NULL, sealed TEXT NOT NULL,
		expires_at BIGINT NOT NULL)`,
	`CREATE INDEX records_expiry ON records (expires_at)`,
	`CREATE TABLE files (id TEXT PRIMARY KEY, sealed TEXT NOT NULL, expires_at BIGINT NOT NULL)`,
	`CREATE INDEX correspondents_reply_to ON correspondents (reply_to_key)`,
	`CREATE INDEX audit_readers ON audit (mailbox, workflow)
		WHERE event IN ('operation', 'watermark') AND outcome IN ('done', 'started')`,
];
