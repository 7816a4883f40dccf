export type Value = string | number | null;

/** Statements are written once, with `?` for parameters, and run on both databases. */
export interface Sql {
	all<Row>(statement: string, values?: Value[]): Promise<Row[]>;
	/** Resolves to the number of rows changed. */
	run(statement: string, values?: Value[]): Promise<number>;
}

export interface Database extends Sql {
	readonly dialect: 'sqlite' | 'postgres';
	/** Where it is, for people. Holds no password. */
	readonly location: string;
	/** Transactions run one at a time across all processes, and are on disk once they resolve. */
	transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
	/** Clears what deleted keys left behind in the database's files. */
	wipeDeleted(): Promise<void>;
	close(): Promise<void>;
}

export function marks(values: readonly unknown[]): string {
	return values.map(() => '?').join(', ');
}

export async function one<Row>(sql: Sql, statement: string, values?: Value[]): Promise<Row | null> {
	return (await sql.all<Row>(statement, values))[0] ?? null;
}

export async function count(sql: Sql, rows: string, values?: Value[]): Promise<number> {
	return (await sql.all<{ n: number }>(`SELECT count(*) AS n FROM ${rows}`, values))[0].n;
}

const ROWS_PER_INSERT = 50;

/** Table and column names come from our own row types, never from input. */
export async function insert<Row extends object>(
	sql: Sql,
	table: string,
	rows: Row[],
	onConflict: string = '',
): Promise<void> {
	if (!rows.length) return;
	const columns = Object.keys(rows[0]) as (keyof Row)[];
	const tuple = `(${marks(columns)})`;
	for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
		const some = rows.slice(start, start + ROWS_PER_INSERT);
		const values: Value[] = [];
		for (const row of some) for (const column of columns) values.push(row[column] as Value);
		const tuples = some.map(() => tuple).join(', ');
		await sql.run(
			`INSERT INTO ${table} (${columns.join(', ')}) VALUES ${tuples} ${onConflict}`,
			values,
		);
	}
}

export async function update(
	sql: Sql,
	table: string,
	id: string,
	changes: object,
): Promise<number> {
	const assignments = Object.keys(changes).map((column) => `${column} = ?`);
	const values = Object.values(changes) as Value[];
	return await sql.run(`UPDATE ${table} SET ${assignments.join(', ')} WHERE id = ?`, [
		...values,
		id,
	]);
}
