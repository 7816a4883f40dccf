import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkDraft, type GateInput } from '../../src/gate';

export const MAIL = {
	from: { address: 'sam@example.com', name: 'Sam Lee' },
	subject: 'Question',
	text: '',
};

/** Checks a reply that cites all of the given facts. A line that starts with # is a heading. */
export function check(facts: string | string[], reply: string, options: Partial<GateInput> = {}) {
	const lines = [facts].flat();
	const file = lines.map((line) => (line.startsWith('#') ? line : `- ${line}`)).join('\n');
	return checkDraft({
		facts: `# Acme Tools\n${file}`,
		draft: { reply, facts: lines.filter((line) => !line.startsWith('#')) },
		mail: MAIL,
		...options,
	});
}

export function rulesOf(...args: Parameters<typeof check>) {
	return check(...args).violations.map((violation) => violation.rule);
}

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
