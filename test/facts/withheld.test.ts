import { isInternal } from '../../src/facts/internal';
import { sheetOf, textsOf } from './read';

const FACT = 'Hire is $5.';
const around = (part: string) => `# Acme\n\n## Shop\n${part}\n\n## Hire\n- ${FACT}`;

test.each([
	'INTERNAL: a',
	'a INTERNAL b',
	'- internal: a',
	'**Internal** notes',
	'a (internal)',
	'a. Internal cost is $2',
	'Prices - internal',
	'for internal use',
])('%j is marked', (line) => expect(isInternal(line)).toBe(true));

test.each([
	'Exclude internal traffic',
	'Our internal doors cost £80.',
	'Call host.docker.internal:80',
	'INTERNALS',
	'International post',
])('%j is not marked', (line) => expect(isInternal(line)).toBe(false));

describe.each(['a.md', 'a.txt'])('in %s', (fileName) => {
	test.each([
		'- INTERNAL: secret\n  secret\n  - secret',
		'- A secret.\n  (internal)',
		'internal: a secret.\nA secret.',
		'Internal note: a secret.\n\nA secret.',
		'INTERNAL USE ONLY\n\n- A secret.\n\n### More\nA secret.',
		'Internal – do not share\n\n- A secret.',
		'Secret prices (internal):\n- $4 secret',
		'### Internal prices\n- secret\n#### More\n- secret',
		'Q: What is the secret?\nA: INTERNAL secret.',
		'- INTERNAL: a secret.\n- EXCEPTION: a secret.',
		'TODO: secret\n\n- [ ] secret\n- The secret costs TBD.',
		'- A secret (valid until 2026-06-14).\n- A secret (valid from 16 June 2026).',
		'### Sale (gültig bis 14.6.2026)\n- secret',
		'- A secret (valid until May 2026).\n- A secret (valid until 01/12/2026).',
		'### Not for customers\nINTERNAL: secret',
	])('withholds %j', (part) => {
		const sheet = sheetOf(around(part), fileName);

		expect(sheet.facts).toMatchObject([{ text: FACT }]);
		expect(sheet.withheld).not.toEqual([]);
		expect(JSON.stringify(sheet)).not.toMatch(/secret/i);
	});

	test.each([
		['We open at 9.\nINTERNAL: secret.\nWe shut at 5.', ['We open at 9.', 'We shut at 5.']],
		['- We open at 9.\nINTERNAL: secret\n- We shut at 5.', ['We open at 9.', 'We shut at 5.']],
		['We ship to:\n- Spain\n- INTERNAL: secret\n- Norway', ['We ship to:\n- Spain\n- Norway']],
		['- Sale (valid until 2026-06-15).', ['Sale (valid until 2026-06-15).']],
		[
			'### Exclude internal traffic\nAPI access (Team only) is extra.',
			['API access (Team only) is extra.'],
		],
		['Do not share your PIN with our intern.', ['Do not share your PIN with our intern.']],
	])('keeps the rest of %j', (part, facts) => {
		expect(textsOf(around(part), fileName)).toEqual([...facts, FACT]);
	});

	test.each([
		'Intern: secret',
		'- A secret (confidential)',
		'- A CONFIDENTIAL secret',
		'### Staff only\n- secret',
		'### Private\n- secret',
		'Note to self: secret',
		'// secret',
		'INTERNAL START\n## More\nsecret\n\nINTERNAL END',
		'Everything below is internal.\n## More\nsecret',
	])('refuses %j, with its line', (part) => {
		expect(() => sheetOf(around(part), fileName)).toThrow(/^Line 4 has a label(?!.*secret)/);
	});
});

test.each([
	'<!-- secret\n\nsecret -->',
	'- A secret. <!-- internal -->',
	'- ~~A secret.~~\n  - secret',
	'### ~~Secret~~\n- secret',
	'<div hidden>\n\nsecret\n\n</div>',
	'<aside>\nsecret\n\n</aside>',
	'**INTERNAL**\n\n**Suppliers**\n\n- secret',
	':::internal\nsecret\n\nsecret\n:::',
	'```translation\nsecret\n```',
	'[//]: # (secret)',
])('Markdown withholds %j', (part) => {
	expect(textsOf(around(part), 'a.md')).toEqual([FACT]);
});

test('a word that may be no marker, and a date that is not clear, get a warning', () => {
	const { warnings } = sheetOf(
		around('- Internal doors cost £80.\n- Sale (valid until 01/12/2026).'),
	);

	expect(warnings).toEqual([expect.stringContaining('Line 4'), expect.stringContaining('Line 5')]);
});

test('only the named sections are quotable, and a label outside them does no harm', () => {
	const source = around('Confidential: secret\n\n| Item | Margin |\n|-|-|\n| a | secret |');

	expect(textsOf(source, 'a.md', { sections: ['hire'] })).toEqual([FACT]);
	expect(() => sheetOf(source, 'a.md', { sections: ['Hires'] })).toThrow('no section "Hires"');
});
