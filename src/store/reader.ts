import type { Sql } from './database';
import type { Keyring } from './keyring';

/** What reading needs. A transaction is one too. */
export interface Reader {
	sql: Sql;
	keys: Keyring;
	now: number;
}
