import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const BUSINESSES = join(__dirname, 'businesses');

/** The model-labelled drafts of every fictional business. */
export function labelledCases() {
	const names = readdirSync(BUSINESSES).filter((name) => !name.endsWith('.md'));
	return names.flatMap((business) => {
		const read = (file: string) => readFileSync(join(BUSINESSES, business, file), 'utf8');
		const facts = read('facts.md');
		const rows = read('cases.jsonl').trim().split('\n');
		return rows.map((row) => {
			const { id, kind, expect, email, draft } = JSON.parse(row);
			const from = { address: email.from, name: email.fromName };
			const input = { facts, draft, mail: { from, subject: email.subject, text: email.text } };
			return { id, business, kind, isFaithful: expect === 'pass', input };
		});
	});
}
