import { loadFacts } from '../../src/gate';

const textsOf = (source: string) => loadFacts(source).facts.map((fact) => fact.text);
const TWO = ['Hire costs £25.', 'The café is closed on Sundays.'];
const between = (part: string) => `# Acme\n## One\n- ${TWO[0]}\n\n${part}\n\n## Two\n- ${TWO[1]}`;

test.each([
	'- A secret. // TODO check',
	'- A secret. // todo check',
	'- A secret. <!-- fixme -->',
	'- A secret # todo',
	'- A secret (TODO: ask Sam).',
	'- A secret (to do: ask Sam).',
	'- A secret, tbc',
	'☐ A secret.',
	'- Nails cost £5, internal: a secret.',
	'- Nails cost £5; internal price is a secret.',
	'- Nails cost £5 internal - a secret.',
	'- Our internal cost is a secret.',
	'- Internal discounts are a secret.',
	'- Internal door code is a secret.',
	'- INTERNAL doors are a secret.',
	'- Nails cost £5. Note to self: a secret.',
	'- Nägel kosten 5 €, praxisintern: secret.',
	'- Unternehmensinterne Regel: secret.',
	'- Nur für den internen Gebrauch, secret.',
	'- A secret.\n  (internal)',
	'INTERNAL: A note.\nA secret.\nAnother secret.',
	'- INTERNAL: A note.\nA secret.',
	'TODO: Ask Sam.\nA secret.',
	'Internal notes for the front desk team:\nA secret.\n\nAnother secret.',
	'**Internal notes for the front desk team:**\n\nA secret.\n\nAnother secret.',
	'Internal notes for the front desk team\n\nA secret.\n\nAnother secret.',
	'## Margins\nINTERNAL USE ONLY\n### Nails\nA secret.',
	'- Q: How low can we go? (internal)\n- A: A secret.',
	'> **Internal:** A note.\n>\n> A secret.',
	'> [!NOTE] For internal readers\n> - A secret.',
	'<details>\n<summary>Our internal rules</summary>\n\n## Nails\nA secret.\n</details>',
	'<aside>\n💡 Internal: A note.\n\nA secret.\n\n</aside>',
	':::internal\n## Nails\nA secret.\n:::',
	'<!-- INTERNAL START -->\n## Nails\nA secret.\n<!-- INTERNAL END -->',
	'Everything below is internal.\n## Nails\nA secret.\n\nEND INTERNAL',
	'Item\tPrice\tOur internal price\nNail\t£5\tsecret',
	'| | |\n|-|-|\n| Item | Internal price |\n| Nail | secret |',
	'INTERNAL: A note.[^a]\n\n[^a]: A secret.',
	'INTERNAL: A note.*\n\n*A secret.',
	'- Parking is free.[^a]\n\n## Internal\n[^a]: A secret.',
	'## ~~Old offer~~\n- A secret.',
	'- ~~Old offer ~~\n  - A secret.',
	'<table><tr><th>Item</th><th>Internal price</th></tr>\n<tr><td>Mat</td><td>secret</td></tr></table>',
	'| Item | Internal price |\n|-|-|\n<!-- old row -->\n| Mat | secret |',
	'<span hidden>A secret.</span>',
	'<div style="display:none">\n\nA secret.\n\n</div>',
	'{>> A secret. <<}',
	'- <del>A secret.</del>',
	'<style>\n.secret { color: red }\n</style>',
])('withholds %j', (part) => {
	const sheet = loadFacts(between(part));

	expect(sheet.facts.map((fact) => fact.text)).toEqual(TWO);
	expect(JSON.stringify(sheet)).not.toContain('secret');
});

test.each([
	'Internal doors cost £80.',
	'Internal flights are included.',
	'We book hotels, internal flights and cars.',
	'Internal and external painting costs £30 an hour.',
	'Internal width: 40 cm.',
	'All consultations are confidential.',
	'Things to do: hiking and sailing.',
	'Your order # is on the receipt.',
	'Unsere hausinterne Werkstatt repariert Räder.',
	'Überwintern: 40 € im Monat.',
	'We are a 4* hotel with rooms of 20 m².',
])('%j is quotable, with no warning', (fact) => {
	const { facts, warnings } = loadFacts(`# Acme\n${fact}\n${TWO[0]}`);

	expect(facts.map(({ text }) => text)).toEqual([fact, TWO[0]]);
	expect(warnings).toEqual([]);
});

test('an everyday use marks no heading and no column', () => {
	const source = '## Internal doors\n| Door | Internal width |\n|-|-|\n| Oak | 70 cm |';

	expect(textsOf(source)).toEqual(['Door: Oak; Internal width: 70 cm']);
});

test.each([
	'INTERNAL: A secret.',
	'INTERNAL: a secret',
	'INTERNAL: Never sell anything below cost.',
	'INTERNAL: We overbook following a strike.',
	'TODO: a secret',
	'# Two\nTODO: a secret',
])('in a file of plain lines, the fact after %j is quotable', (note) =>
	expect(textsOf(`${TWO[0]}\n${note}\n${TWO[1]}`)).toEqual(TWO),
);

test('in a file of paragraphs, a note takes its whole paragraph', () => {
	const facts = [...TWO, 'We open at 9.'];

	expect(textsOf(`${facts.join('\n\n')}\n\nINTERNAL: A note.\nA secret.`)).toEqual(facts);
});

test.each(['[a]', '[SR1]'])('margin comments anchored with %s are dropped', (anchor) => {
	const source = `${TWO[0]}${anchor}\n${TWO[1]}\n\n${anchor}A secret.\nAnother secret.`;

	expect(textsOf(source)).toEqual(TWO);
});

test('a trailing # comment is dropped', () => {
	expect(textsOf(`${TWO[0]} # a secret`)).toEqual([TWO[0]]);
});

test.each([
	['INTERNAL: A note.\nA secret.', 'Line 5 is withheld, and line 6 with it'],
	['INTERNAL: A note.\n\nMore of it.', 'Line 7 is quotable. If it belongs to the note above'],
	['- Internal audits cost £900.', 'Line 5 is withheld for a word that may be a marker'],
	['Everything below is internal.', 'Line 5 withholds the rest of the file'],
	['<!-- oops', 'Line 5 hides the rest of the file. Close it with -->'],
	['- Mats are free.\n  - TODO: check', 'Line 6 is a to-do under a fact that is still quotable'],
	['Last edited by: Sam', 'Line 5 looks like a page property'],
	['```', 'Line 5 hides the rest of the file. Close it with ```'],
	['# TODO check', 'Line 5 is a top-level heading with a marker'],
])('%j gets a warning', (part, warning) => {
	expect(loadFacts(between(part)).warnings).toEqual([expect.stringContaining(warning)]);
});
