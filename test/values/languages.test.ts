// Fictional businesses that a model wrote. Each reply is sound, and `change` makes one value wrong.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkValues } from '../../src/values/check-values';

const CASES = readFileSync(join(__dirname, 'languages.jsonl'), 'utf8')
	.trim()
	.split('\n')
	.map((line) => JSON.parse(line));

describe.each(CASES)('$language from $factsLanguage, $change', (sample) => {
	const { change, language, factsLanguage, ...plan } = sample;
	const ways = [{ language, factsLanguage }, { language }, {}];
	const check = (reply, languages) =>
		checkValues({ ...plan, ...languages, reply, today: '2026-04-14' });

	test('passes, whether or not the languages are named', () => {
		for (const languages of ways) expect(check(plan.reply, languages)).toEqual([]);
	});

	test('is stopped at the changed value', () => {
		const from = plan.reply.indexOf(change[0]);
		for (const languages of ways) {
			const faults = check(plan.reply.replace(change[0], change[1]), languages);
			const overlaps = ({ start, text }) =>
				start < from + change[1].length && start + text.length > from;
			expect(faults.filter(overlaps)).not.toEqual([]);
		}
	});
});
