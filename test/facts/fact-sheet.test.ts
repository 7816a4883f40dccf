import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'iconv-lite';
import { checkDraft, loadFacts } from '../../src/gate';

const textsOf = (source: string | Buffer, sections?: string[]) =>
	loadFacts(source, { sections }).facts.map((fact) => fact.text);

const TWO = ['Hire costs £25.', 'The café is closed on Sundays.'];

describe('layouts', () => {
	test.each(['', '- ', '* ', '+ ', '• ', '–  ', '-', '1. ', '12) ', '(a) ', '2.1. ', '> ', '\t- '])(
		'lines that start with %j',
		(start) => expect(textsOf(TWO.map((fact) => start + fact).join('\n'))).toEqual(TWO),
	);

	test.each([
		['- Hire costs **£25**\n  per _day_.', ['Hire costs £25 per day.']],
		[
			'Hire costs £25 per day,\nunless you are a\nmember.\nWe open at 9.',
			['Hire costs £25 per day, unless you are a member.', 'We open at 9.'],
		],
		[
			'Book at https://a.example/b_c_d\nWe open at 9',
			['Book at https://a.example/b_c_d', 'We open at 9'],
		],
		[
			'See [our terms](https://a.example/t) and [this](t.md).',
			['See our terms (https://a.example/t) and this.'],
		],
		['[t]: https://a.example/t\nSee [our terms][t].', ['See our terms (https://a.example/t).']],
		['Hire costs ~~£30~~ £25 &amp; up.', ['Hire costs £25 & up.']],
		['| Plan | Price |\n|---|--:|\n| Solo | $6 |', ['Plan: Solo; Price: $6']],
		[
			"We don't ship to:\n\n- Spain\n- Italy\n\nHire costs £25.",
			["We don't ship to: Spain", "We don't ship to: Italy", 'Hire costs £25.'],
		],
		['- Gold\n  - costs £120', ['Gold: costs £120']],
		['Q: Do you ship abroad?\nA: No.', ['Do you ship abroad? No.']],
		['- Parking is free.\n  - Members only.', ['Parking is free. Members only.']],
		['7. Januar ist Ruhetag.', ['7. Januar ist Ruhetag.']],
		['International orders cost £9.', ['International orders cost £9.']],
		['We fit internal gear hubs.', ['We fit internal gear hubs.']],
	])('%j', (source, facts) => {
		expect(textsOf(source)).toEqual(facts);
	});

	test.each([
		'# Acme\n## Hire\n- Hire costs £25.',
		'Acme\n====\n\nHire\n----\nHire costs £25.',
		'Acme\n\n**Hire**\nHire costs £25.',
		'---\ntitle: "Acme"\n---\nHire:\n- Hire costs £25.',
	])('headings give the title and the context in %j', (source) => {
		const { title, facts } = loadFacts(source);

		expect(title).toBe('Acme');
		expect(facts).toMatchObject([{ text: 'Hire costs £25.', context: 'Hire' }]);
	});
});

describe('encodings', () => {
	const text = `# Acme\n- ${TWO.join('\n- ')}\n`;

	test.each([
		['a BOM and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
		['CR', Buffer.from(text.replaceAll('\n', '\r'))],
		['UTF-16LE', encode(text, 'utf-16le', { addBOM: true })],
		['UTF-16BE', encode(text, 'utf-16be', { addBOM: true })],
		['Windows-1252', encode(text, 'windows-1252')],
		['a stray NUL', Buffer.from(text.replace('\n', '\0\n'))],
		['colour codes', Buffer.from(`\x1b[32m${text}\x1b[0m`)],
		['decomposed accents', Buffer.from(text.normalize('NFD'))],
	])('%s gives the same sheet', (_, bytes) => {
		expect(loadFacts(bytes)).toEqual(loadFacts(text));
	});
});

describe('what is withheld', () => {
	test.each([
		'INTERNAL: secret',
		'internal - secret',
		'- **Internal:** secret',
		'1. _Internal note_: secret',
		'- [Internal] secret',
		'- The secret is here (internal)',
		'- The secret is here. INTERNAL',
		'- Intern: secret',
		'- INTERNAL: this goes on\n  to a secret',
		'- INTERNAL: this goes on\n  - with a secret.',
		'INTERNAL: this line is wrapped and\nends in a secret.',
		'Internal notes for the people at the desk:\n- A secret.\n- Another secret.',
		'INTERNAL\n\nA secret.\n\nAnother secret.',
		'## Internal notes\nA secret.\n### Deeper\nAnother secret.',
		'## Margins (INTERNAL)\nA secret.',
		'| a | b |\n|-|-|\n| secret | INTERNAL |',
		'| Item | Cost (internal) |\n|-|-|\n| Nail | secret |',
		'INTERNAL - DO NOT SHARE WITH CUSTOMERS\n\n- A secret.',
		'The following is INTERNAL.\n\nA secret.',
		'5. INTERNAL NOTES\n\nA secret.',
		'Notes (internal)\nA secret.\n\nAnother secret.',
		'INTERNAL: The code is\nTulip, a secret.',
		'- A secret. <!-- INTERNAL -->',
		'<!-- INTERNAL START -->\nA secret.',
		'| Item | Internal cost |\n|-|-|\n| Nail | secret |',
		'## Staff only\nA secret.',
		'- [ ] secret',
		'Internal notes for the whole team:\n\nA secret.\n\nAnother secret.',
		'Firmenintern: secret',
		'TODO secret',
		'- todo: secret',
		'<!-- a\nsecret -->',
		'// secret',
		'[//]: # (secret)',
		'```\nsecret\n```',
	])('%j', (part) => {
		const sheet = loadFacts(`# Acme\n## One\n- ${TWO[0]}\n\n${part}\n\n## Two\n- ${TWO[1]}`);

		expect(sheet.facts.map((fact) => fact.text)).toEqual(TWO);
		expect(sheet.withheld.length).toBeGreaterThan(0);
		expect(JSON.stringify(sheet)).not.toContain('secret');
	});

	test('a marked line hides no neighbour, and is reported by its number', () => {
		const sheet = loadFacts(`${TWO[0]}\nINTERNAL: A secret.\nTODO ask Maz\n${TWO[1]}`);

		expect(sheet.facts.map((fact) => fact.text)).toEqual(TWO);
		expect(sheet.withheld).toEqual([
			{ line: 2, reason: 'internal' },
			{ line: 3, reason: 'todo' },
		]);
	});

	test('the line after a marked one gets a warning', () => {
		const note = 'INTERNAL: This note is long enough to have been wrapped right here.';

		expect(loadFacts(`# Acme\n${note}\nAnd it goes on.`).warnings).toEqual([
			'Line 3 is quotable. If it belongs to the note above, indent it.',
		]);
	});

	test('a comment that never ends hides the rest', () => {
		expect(textsOf(`${TWO[0]} <!-- oops\n\nA secret.`)).toEqual([TWO[0]]);
	});

	test('named sections are the only quotable ones', () => {
		const source = `# Acme\n## Hire\n${TWO[0]}\n### Days\n${TWO[1]}\n## Margins\nWe make 40%.`;

		expect(textsOf(source, ['hire'])).toEqual(TWO);
		expect(() => textsOf(source, ['Hires'])).toThrow('no quotable section "Hires"');
	});
});

test('an id survives edits to the rest of the file, and the digest does not', () => {
	const [before, after] = [loadFacts(TWO[1]), loadFacts(`# Acme\n## New\n${TWO.join('\n')}`)];

	expect(after.facts[1].id).toBe(before.facts[0].id);
	expect(after.digest).not.toBe(before.digest);
});

test('the same words under two headings are two facts', () => {
	const { facts } = loadFacts('## Gold\n- Costs £5.\n- Costs £5.\n## Bronze\n- Costs £5.');

	expect(new Set(facts.map((fact) => fact.id)).size).toBe(2);
});

test('warns of what looks wrong', () => {
	const source = '# Acme\n- It costs £5.\n- The password is tulip.\n- Internal rates are £80.';

	expect(loadFacts(source).warnings).toEqual([
		expect.stringContaining('Line 4 is withheld for a word that may be a marker'),
		expect.stringContaining('Line 2 starts with a word that points'),
		expect.stringContaining('Line 3 is quotable but looks private'),
	]);
});

test.each([
	['factFileEmpty', ' \n'],
	['factFileMissing', undefined as never],
	['noQuotableFacts', '# Acme\nINTERNAL: all of it'],
	['factFileNotText', Buffer.from('%PDF-1.7\n1 0 obj')],
	['factFileNotText', Buffer.from('PK\x03\x04word/document.xml')],
	['factFileNotText', Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * 97) % 256))],
	[
		'factFileNotText',
		Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489', 'hex'),
	],
	['factFileNotText', encode('Hire costs £25.', 'utf-16le')],
	['factFileTooLarge', 'a'.repeat(2_000_001)],
	['tooManyFacts', Array.from({ length: 20_001 }, (_, at) => `- Fact ${at}.`).join('\n')],
])('refuses case %#: %s', (code, source) => {
	expect(() => loadFacts(source)).toThrow(expect.objectContaining({ code }));
});

// Policy pages by 37signals (CC BY 4.0), kept outside the project. Skipped when they are absent.
const POLICIES = join(__dirname, '../../../shared/data/policies');

(existsSync(POLICIES) ? test : test.skip).each(['cancellation', 'refund', 'sla', 'taxes'])(
	'every fact of the untidied page %s is free of markup and can be quoted',
	(name) => {
		const facts = loadFacts(readFileSync(join(POLICIES, `${name}.md`)));

		for (const { id, text } of facts.facts) {
			expect(text).not.toMatch(/\]\(|\{\{|^#|^description:/);
			const draft = { reply: text, facts: [id] };
			expect(checkDraft({ facts, draft, mode: 'verbatim' }).violations).toEqual([]);
		}
	},
);
