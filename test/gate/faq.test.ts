import { loadFacts, quoteDraft } from '../../src/gate';
import { MAIL } from './drafts';

const faq = loadFacts(`# Pool House
## Is there a free trial?
Yes. You get a week, with no card required.
## Can I cancel my membership?
Any membership ends on a month's notice.

Yearly memberships are not refunded.
## Where do lessons start?
At the shallow end.
## When do lessons start?
Every day at 9am.
## Can I export my training log?
Of course. Open Settings and press Export, for a PDF file.
## Do you rent towels?
Towels are £2, and lockers take a card.`);

const answerTo = (text: string) =>
	quoteDraft(faq, { ...MAIL, text })
		?.reply.split('\n\n')
		.slice(2, -1) ?? null;

test('a question in other words gets the whole answer of its entry', () => {
	expect(answerTo('Hi, how do I cancel a membership?')).toEqual([
		expect.stringContaining("Any membership ends on a month's notice."),
		'Yearly memberships are not refunded.',
	]);
	expect(answerTo('Could I hire a towel?')).toEqual([expect.stringContaining('Towels are £2')]);
});

test('the question word tells two entries apart', () => {
	expect(answerTo('Where does the lesson begin?')?.[0]).toContain('shallow end');
	expect(answerTo('When does the lesson begin?')?.[0]).toContain('9am');
	expect(answerTo('Do lessons start?')).toBeNull();
});

test('a yes goes out only with its own question', () => {
	expect(answerTo('Do you have a free trial?')).toEqual([
		'Is there a free trial? Yes. You get a week, with no card required.',
	]);
	expect(answerTo('Is a card required?')).toBeNull();
	expect(answerTo('Can I export my training log?')?.[0]).toMatch(
		/^Can I export my training log\? Of course/,
	);
});

test.each([
	'Can I cancel my lesson?',
	'Do you rent goggles?',
	'Can I cancel my trial membership?',
	'Do you wash towels?',
	'How much is a trial?  And a locker?',
	'Can I come to the Pool House?',
])('declines %j', (text) => {
	expect(answerTo(text)).toBeNull();
});
