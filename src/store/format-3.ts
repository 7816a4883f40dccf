import { DESK_TABLES_SQL } from './format-3-desk';
import { FACT_TABLES_SQL } from './format-3-facts';

const COLUMNS = [
	`author TEXT NOT NULL DEFAULT 'gate'`,
	'decided_in TEXT',
	'approval TEXT',
	'approved_at BIGINT',
	'handoff TEXT',
	'replayed INTEGER NOT NULL DEFAULT 0',
	'send_at BIGINT',
	'fault TEXT',
	'fault_at BIGINT',
	'tokens BIGINT NOT NULL DEFAULT 0',
];

const MESSAGES = [
	...COLUMNS.map((column) => `ALTER TABLE messages ADD COLUMN ${column}`),
	// A person's approval had taken the place of the gate's decision.
	`UPDATE messages SET author = 'person', approval = decision, approved_at = received_at,
		decision = (SELECT earlier.id FROM decisions d JOIN decisions earlier ON earlier.id = d.supersedes
			WHERE d.id = messages.decision AND earlier.author = 'gate')
		WHERE assurance = 'person'`,
	// A partial answer had counted as the whole one.
	`UPDATE messages SET notice = NULL
		WHERE notice = 'alreadyAnswered' AND route = 'partial' AND waiting_since IS NOT NULL
		AND coalesce(outcome, '') <> 'answered'`,
	`UPDATE messages SET handoff = CASE
			WHEN state IN ('running', 'pending') AND author = 'gate' THEN 'due' ELSE 'done' END
		WHERE route IN ('partial', 'person') AND waiting_since IS NOT NULL`,
	`UPDATE messages SET waiting_since = NULL
		WHERE correspondent IS NULL AND fingerprint IS NOT NULL AND waiting_since IS NOT NULL`,
	`CREATE INDEX messages_refused ON messages (mailbox, reason, state, outcome, waiting_since)
		WHERE reason IS NOT NULL AND waiting_since IS NOT NULL`,
	`CREATE INDEX messages_approved ON messages (mailbox, approved_at)
		WHERE approval IS NOT NULL AND waiting_since IS NOT NULL`,
];

/** The same on both databases. */
export const FORMAT_3 = [
	...MESSAGES,
	`ALTER TABLE decisions DROP COLUMN supersedes`,
	`DROP INDEX replies_recent`,
	// Has all that the caps ask for, so that they read no row.
	`CREATE INDEX replies_recent ON replies (mailbox, claimed_at, state, recipient_key, author)`,
	`ALTER TABLE mailboxes ADD COLUMN model_after BIGINT`,
	`CREATE TABLE settings (
		mailbox TEXT NOT NULL, name TEXT NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (mailbox, name))`,
	`CREATE TABLE conditions (
		mailbox TEXT NOT NULL, cause TEXT NOT NULL, times INTEGER NOT NULL, seen_at BIGINT NOT NULL,
		detail TEXT, PRIMARY KEY (mailbox, cause))`,
	`CREATE TABLE model_usage (
		mailbox TEXT NOT NULL, hour_start BIGINT NOT NULL, calls BIGINT NOT NULL,
		input_tokens BIGINT NOT NULL, output_tokens BIGINT NOT NULL, PRIMARY KEY (mailbox, hour_start))`,
	`CREATE TABLE questions (
		message TEXT NOT NULL, topic_key TEXT NOT NULL, mailbox TEXT NOT NULL,
		correspondent TEXT NOT NULL, sealed TEXT NOT NULL, asked_at BIGINT NOT NULL,
		PRIMARY KEY (message, topic_key))`,
	`CREATE INDEX questions_topic ON questions (mailbox, topic_key)`,
	`CREATE INDEX questions_correspondent ON questions (correspondent)`,
	`CREATE INDEX questions_expiry ON questions (asked_at)`,
	...FACT_TABLES_SQL,
	...DESK_TABLES_SQL,
];
