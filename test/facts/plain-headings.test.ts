import { loadFacts } from '../../src/facts/fact-sheet';

const sheetOf = (...paragraphs: string[]) => loadFacts(['Acme Boats', ...paragraphs].join('\n\n'));
const placed = (...paragraphs: string[]) =>
	sheetOf(...paragraphs).facts.map(({ context, text }) => `${context} | ${text}`);
const TERMS = ['Deposit\nWe take half when you book.', 'Weather\nWe stay ashore in a storm.'];

test('lines that open their paragraphs are headings of those alone', () => {
	expect(placed('Boats\n- A canoe is £9 an hour.', ...TERMS, 'We sell no fuel.')).toEqual([
		'Boats | A canoe is £9 an hour.',
		'Deposit | We take half when you book.',
		'Weather | We stay ashore in a storm.',
		' | We sell no fuel.',
	]);
});

test('such a line stays a fact if it could be one', () => {
	expect(placed('Free parking\nOpen from 9 to 5', ...TERMS)).toContain(' | Free parking');
});

test('they do not end a heading in capitals', () => {
	expect(placed('MEMBERS', ...TERMS).at(-1)).toBe('MEMBERS > Weather | We stay ashore in a storm.');
});

test('a heading in capitals may have a remark in brackets', () => {
	expect(placed('HOURS\nWe open at 9.', 'HIRE (with paddles)\nCanoe £9').at(-1)).toBe(
		'HIRE (with paddles) | Canoe £9',
	);
});

test('the first name of a menu is no heading of the others', () => {
	expect(placed('Canoe\nTwo seats, £9\nKayak\nOne seat, £7', ...TERMS)).toContain(
		' | One seat, £7',
	);
});

test('they do not end a private note, and the owner is told', () => {
	const sheet = sheetOf('We open at 9.', 'Staff only\nThe raft leaks.', ...TERMS);

	expect(sheet.facts.map(({ text }) => text)).toEqual(['We open at 9.']);
	expect(sheet.warnings).toContainEqual(expect.stringContaining('looks like a heading'));
});

test.each([
	['a rule', '----------\nCanoe 9 pounds for an hour.', 'Canoe 9 pounds for an hour.'],
	['a question with its answer', 'Any vouchers? Yes, from £10.', 'Any vouchers? Yes, from £10.'],
])('%s ends the answer above it', (_, paragraph, fact) => {
	const faq = ['Can I park?\nYes, for free.', 'Is there a shower?\nYes, a cold one.'];

	expect(placed(...faq, paragraph).at(-1)).toBe(` | ${fact}`);
});

test('a short line above a heading is a fact', () => {
	expect(placed('We open at 9.', 'Dogs welcome', '## Hire', 'A canoe is £9.')).toContain(
		' | Dogs welcome',
	);
});
