import { checkDraft, loadFacts } from '../../src/gate';

const textsOf = (source: string, sections?: string[]) =>
	loadFacts(source, { sections }).facts.map((fact) => fact.text);
const PARKING = 'Parking is free. Members only.';
const OTHER = 'Hire costs £25.';

describe('footnotes', () => {
	test.each([
		['Parking is free.*', '*Members only.'],
		['Parking is free*', '* Members only'],
		['Parking* is free.', '*\\*Members only.*'],
		['Parking is free.\\*', '\\* Members only.'],
		['Parking is free.**', '**Members only.'],
		['Parking is free (*).', '(*) Members only.'],
		['Parking is free.†', '† Members only.'],
		['Parking is free.¹', '¹ Members only.'],
		['Parking is free.<sup>1</sup>', '<sup>1</sup> Members only.'],
		['Parking is free.[1]', '[1] Members only.'],
		['Parking is free.[^1]', '[^1]: Members\n    only.'],
	])('%j takes in %j', (fact, note) => {
		expect(textsOf(`- ${fact}\n- ${OTHER}\n\n${note}`)).toEqual([PARKING, OTHER]);
		expect(textsOf(`${fact}\n${note}\n\n${OTHER}`)).toEqual([PARKING, OTHER]);
	});

	test('a reply without the note is held', () => {
		const facts = 'Parking is free.*\n*Members only.';
		const verdictOf = (reply: string) =>
			checkDraft({ facts, draft: { reply, facts: ['Parking is free.'] } }).verdict;

		expect([verdictOf('Parking is free.'), verdictOf(PARKING)]).toEqual(['held', 'approved']);
	});

	test('each section has its own star, and a heading passes its note on', () => {
		const source = `## Cars\nParking is free.*\n*Members only.\n## Bikes*\n${OTHER}\n*Until May.`;

		expect(textsOf(source)).toEqual([PARKING, `${OTHER} Until May.`]);
	});

	test('a fact whose note is missing is withheld, with a warning', () => {
		const { facts, warnings } = loadFacts(`# Acme\n- Parking is free.*\n- ${OTHER}`);

		expect(facts).toMatchObject([{ text: OTHER }]);
		expect(warnings).toEqual([expect.stringContaining('Line 2 is left out: its footnote')]);
	});

	test('a note outside the quotable sections is not brought in', () => {
		const source = `## Cars\nParking is free.[^1]\n\n${OTHER}\n## Rest\n[^1]: Members only.`;

		expect(textsOf(source, ['Cars'])).toEqual([OTHER]);
	});
});

describe('headings that limit their facts', () => {
	test.each([
		['## Members\n- Parking is free.\n- Towels are free.', ['Members']],
		['## Prices for students\n- All prices include a towel.', ['Prices for students']],
		[
			'## Leeds branch\n- Parking is free.\n## York branch\n- Parking costs £2.',
			['Leeds branch', 'York branch'],
		],
		[
			'## Leeds\n- The shop opens on Sundays.\n## York\n- The shop opens on Mondays.',
			['Leeds', 'York'],
		],
		['## Members\n- Members park for free.\n## Leeds branch\n- Parking in Leeds is free.', []],
		['## Hire\n- A helmet is included.\n## Workshop\n- A service costs £65.', []],
	])('%j warns of %j', (source, headings) => {
		expect(loadFacts(`# Acme\n${source}`).warnings).toEqual(
			headings.map((heading) => expect.stringContaining(`without its heading "${heading}"`)),
		);
	});

	test('twins are named by the heading that tells them apart', () => {
		const source = '## Leeds\n### Hours\nWe open at 9.\n## York\n### Hours\nWe open at 10.';

		expect(textsOf(source)).toEqual(['Leeds: We open at 9.', 'York: We open at 10.']);
	});
});

test.each([
	['\uf0b7\tParking is free.\no\tMembers only.', PARKING],
	[
		'# Acme\n\nWe do not offer:\n\n- Classes for children.',
		'We do not offer: Classes for children.',
	],
	[
		'- Students pay £9\\.\n  - With a valid card from a UK school.',
		'Students pay £9. With a valid card from a UK school.',
	],
	['| Day | Price |\n|-|-|\n<!-- | Tue | £9 | -->\n| Wed | £3 |', 'Day: Wed; Price: £3'],
	['Hire costs <s>£30</s> £25.', OTHER],
	['Hire costs ~~£30 ~~£25.', OTHER],
	['Hire costs £\u03363\u03360\u0336 £25.', OTHER],
	['**Question:** Do you ship abroad?\n**Answer:** No.', 'Do you ship abroad? No.'],
])('reads the export %j', (source, fact) => {
	expect(textsOf(source)).toEqual([fact]);
});
