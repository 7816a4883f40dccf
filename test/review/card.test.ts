import { reviewCard } from '../../src/review/card';
import { Dice } from '../simulation/dice';

const held = {
	from: { name: 'Zoe Hart', address: 'zoe@example.com' },
	subject: 'Weekend hire',
	text: 'What does a bike cost?\nDo you have child seats?',
	to: 'zoe@example.com',
	reasons: ['The facts do not cover this: child seats'],
	open: ['child seats', 'trailers'],
	nearest: ['Hire bikes need a deposit of $100.'],
	approved: null,
	suggestion: 'Hello Zoe,\n\nBike hire costs $28 a day.',
};

test('a card says who asked, what is open and why, and gives the nearest facts and a suggestion', () => {
	expect(reviewCard(held)).toMatchObject({
		title: 'Review: Weekend hire',
		suggestion: held.suggestion,
		text: `From:
Zoe Hart (zoe@example.com)

Their mail:
| Weekend hire
| 
| What does a bike cost?
| Do you have child seats?

Why it is yours:
• The facts do not cover this: child seats

Still open:
• trailers

Nearest facts:
• Hire bikes need a deposit of $100.

Your reply goes to:
zoe@example.com

Suggested reply:
| Hello Zoe,
| 
| Bike hire costs $28 a day.`,
	});
});

test('a card with no recipient says so', () => {
	expect(reviewCard({ ...held, to: null }).text).toContain('No reply can be sent from here');
});

const PIECES = [
	'<b>',
	'</i>',
	'<img src=x>',
	'&lt;',
	'&amp;',
	'&#60;',
	'<!channel>',
	' @here',
	'```',
	'`',
	'*',
	'{{ 1 }}',
	'$&',
	'\n',
	'\u202e',
	'😀',
	'word ',
];

/** What n8n's Send and Wait does to a message. */
const unescaped = (text: string) =>
	text.replace(
		/&lt;|&gt;|&amp;/g,
		(entity) => ({ '&lt;': '<', '&gt;': '>', '&amp;': '&' })[entity],
	);

test('whatever a customer writes stays text in each channel, and fits it', () => {
	const dice = new Dice(15);
	for (let round = 0; round < 200; round++) {
		const noise = (most: number) =>
			`x${Array.from({ length: dice.below(most) }, () => dice.pick(PIECES)).join('')}`;
		const from = { name: noise(9), address: 'zoe@example.com' };
		const card = reviewCard({
			...held,
			from,
			subject: noise(60),
			text: noise(3000),
			reasons: [noise(90)],
		});

		for (const html of [card.html, card.form]) {
			expect(unescaped(html).replace(/<\/?[bi]>|<br\/>/g, '')).not.toMatch(/[<>{}$\u202e]/);
			expect(html.match(/<b>/g)).toHaveLength(html === card.html ? 7 : 6);
		}
		for (const chat of [card.slack, card.telegram]) {
			expect(unescaped(chat)).not.toMatch(/[<>]| @/);
			expect(chat.replace(/\*[\w ]+\*\n```\n[^`]*\n```\n?/g, '')).toBe('');
			expect(chat.isWellFormed()).toBe(true);
		}
		expect(card.slack.length).toBeLessThan(3000);
		expect(card.telegram.length).toBeLessThan(4096);
		expect(unescaped(card.title)).not.toMatch(/[<>\n]/);
	}
});
