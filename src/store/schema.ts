import type { Database } from './database';
import { FORMAT_2 } from './format-2';
import { FORMAT_3 } from './format-3';
import { DESK_TABLES } from './format-3-desk';
import { FACT_TABLES } from './format-3-facts';

type Migration = (dialect: Database['dialect']) => string[];

export const POSTGRES_SCHEMA = 'safe_reply';

const APPEND_ONLY = 'The audit trail is append-only';

const AUDIT_GUARDS: Record<Database['dialect'], string[]> = {
	sqlite: [
		`CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit
			BEGIN SELECT RAISE(ABORT, '${APPEND_ONLY}'); END`,
		`CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit
			BEGIN SELECT RAISE(ABORT, '${APPEND_ONLY}'); END`,
		// INSERT OR REPLACE deletes without firing the delete trigger.
		`CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit
			WHEN EXISTS (SELECT 1 FROM audit WHERE seq = NEW.seq)
			BEGIN SELECT RAISE(ABORT, '${APPEND_ONLY}'); END`,
	],
	postgres: [
		`CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql
			AS $$ BEGIN RAISE EXCEPTION '${APPEND_ONLY}'; END $$`,
		`CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
			FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse()`,
	],
};

/** PostgreSQL's statistics keep sample values, which would outlast an erasure or a new secret. */
const NO_SAMPLES = [
	`ALTER TABLE correspondents ALTER wrapped SET STATISTICS 0,
		ALTER sender_key SET STATISTICS 0, ALTER reply_to_key SET STATISTICS 0`,
	`ALTER TABLE keys ALTER wrapped SET STATISTICS 0`,
];

/** Both databases rewrite these, so that no copy of a deleted key stays in their files. */
export const KEY_TABLES = ['correspondents', 'keys'];

/** A released migration never changes; the next version is a new entry. Row types explain the columns. */
export const MIGRATIONS: Migration[] = [
	(dialect) => [
		`CREATE TABLE keys (id TEXT PRIMARY KEY, wrapped TEXT NOT NULL)`,
		`CREATE TABLE correspondents (
			id TEXT PRIMARY KEY, sender_key TEXT NOT NULL, reply_to_key TEXT NOT NULL,
			wrapped TEXT NOT NULL, UNIQUE (sender_key, reply_to_key))`,
		`CREATE TABLE mailboxes (
			id TEXT PRIMARY KEY, paused_at BIGINT, files_copy INTEGER, files_copy_at BIGINT)`,
		`CREATE TABLE watermarks (
			id TEXT PRIMARY KEY, mailbox TEXT NOT NULL, workflow TEXT NOT NULL, node TEXT NOT NULL,
			folder TEXT NOT NULL, version BIGINT NOT NULL, uid_validity TEXT NOT NULL,
			last_uid BIGINT NOT NULL, start_choice TEXT NOT NULL, started_at BIGINT NOT NULL,
			start_uid BIGINT NOT NULL, start_date BIGINT, indexed_uid BIGINT NOT NULL,
			rescan_uid BIGINT NOT NULL, reset_at BIGINT, behind_before BIGINT, suspect_before BIGINT,
			surge_uid BIGINT NOT NULL, swept_at BIGINT NOT NULL, report TEXT)`,
		`CREATE TABLE left_behind (
			watermark TEXT NOT NULL, header_key TEXT NOT NULL, size BIGINT NOT NULL,
			PRIMARY KEY (watermark, header_key, size))`,
		`CREATE TABLE messages (
			id TEXT PRIMARY KEY, watermark TEXT NOT NULL, mailbox TEXT NOT NULL,
			uid_validity TEXT, uid BIGINT NOT NULL, fingerprint TEXT, header_key TEXT,
			envelope_key TEXT, correspondent TEXT, label TEXT, notice TEXT,
			migrated INTEGER NOT NULL, arrived_at BIGINT NOT NULL, received_at BIGINT NOT NULL,
			state TEXT NOT NULL, attempt INTEGER NOT NULL, due_at BIGINT, outcome TEXT, reason TEXT,
			organize TEXT, delivery TEXT)`,
		`CREATE INDEX messages_identity ON messages (watermark, header_key)`,
		`CREATE INDEX messages_recent ON messages (mailbox, received_at)`,
		`CREATE INDEX messages_due ON messages (watermark, due_at) WHERE due_at IS NOT NULL`,
		`CREATE INDEX messages_organize ON messages (watermark) WHERE organize IS NOT NULL`,
		`CREATE TABLE fact_sheets (id TEXT PRIMARY KEY, sealed TEXT NOT NULL, expires_at BIGINT NOT NULL)`,
		`CREATE TABLE decisions (
			id TEXT PRIMARY KEY, approved INTEGER NOT NULL, message TEXT, correspondent TEXT NOT NULL,
			sealed TEXT, expires_at BIGINT NOT NULL)`,
		`CREATE INDEX decisions_expiry ON decisions (expires_at)`,
		`CREATE TABLE replies (
			id TEXT PRIMARY KEY, mailbox TEXT NOT NULL, fingerprint TEXT NOT NULL, message TEXT,
			correspondent TEXT, label TEXT, recipient_key TEXT, state TEXT NOT NULL,
			claimed_at BIGINT NOT NULL, sealed TEXT, sealed_until BIGINT, witness INTEGER NOT NULL,
			own_copy INTEGER NOT NULL, verdict TEXT, evidence TEXT,
			UNIQUE (mailbox, fingerprint))`,
		// Has all that the caps ask for, so that they read no row.
		`CREATE INDEX replies_recent ON replies (mailbox, claimed_at, state, recipient_key)`,
		`CREATE INDEX replies_open ON replies (claimed_at) WHERE state = 'claimed'`,
		`CREATE INDEX replies_expiry ON replies (sealed_until) WHERE sealed_until IS NOT NULL`,
		`CREATE TABLE drafts (id TEXT PRIMARY KEY, filing_since BIGINT)`,
		// In SQLite only INTEGER makes the key the row id, and it has 64 bits there.
		`CREATE TABLE audit (
			seq ${dialect === 'sqlite' ? 'INTEGER' : 'BIGINT'} PRIMARY KEY, format INTEGER NOT NULL,
			key_id INTEGER NOT NULL, at BIGINT NOT NULL, event TEXT NOT NULL, outcome TEXT NOT NULL,
			workflow TEXT, node TEXT, execution TEXT, mailbox TEXT, message TEXT, correspondent TEXT,
			details TEXT NOT NULL, sealed TEXT, mac TEXT NOT NULL)`,
		`CREATE INDEX audit_time ON audit (at, seq)`,
		...AUDIT_GUARDS[dialect],
		...(dialect === 'postgres' ? NO_SAMPLES : []),
	],
	() => FORMAT_2,
	() => FORMAT_3,
];

/** Each table with the columns that order it, for copying. */
export const TABLES: Record<string, string[]> = {
	meta: ['id'],
	keys: ['id'],
	correspondents: ['id'],
	mailboxes: ['id'],
	mailbox_aliases: ['id'],
	alarms: ['mailbox', 'cause'],
	watermarks: ['id'],
	left_behind: ['watermark', 'header_key', 'size'],
	messages: ['id'],
	positions: ['message'],
	fact_sheets: ['id'],
	files: ['id'],
	records: ['id'],
	decisions: ['id'],
	replies: ['id'],
	drafts: ['id'],
	settings: ['mailbox', 'name'],
	conditions: ['mailbox', 'cause'],
	model_usage: ['mailbox', 'hour_start'],
	questions: ['message', 'topic_key'],
	...FACT_TABLES,
	...DESK_TABLES,
	audit: ['seq'],
};
