/** The invented shop's last month, as its staff answered it. */
import { DAY, HOUR } from '../../src/duration';
import { buildMessage } from '../../testkit/messages';
import { type Letter, SHOP_ADDRESS } from '../sample-mail';

const THREADS: [subject: string, question: string, reply: string][] = [
	[
		'Winter storage',
		'Do you keep bikes over the winter?',
		'We store bikes from November to March for $12 a month.',
	],
	[
		'Flat tyre',
		'My back tyre is flat. How much is it to fix?',
		'A puncture repair is $18, with a new inner tube.',
	],
	[
		'Opening hours',
		'Are you open on Mondays?',
		'Not on Mondays, sorry. We are open Tuesday to Saturday, 9am to 6pm.',
	],
	[
		'Weekend hire',
		'What is a bike for the day, and is there a seat for my son?',
		'Bike hire is $28 a day, with a deposit of $100. Child seats are $5 a day.',
	],
	[
		'Winter storage',
		'I have no room for my bike until spring. Can you help?',
		'Yes, we store bikes from November to March for $12 a month.',
	],
	[
		'Delivery',
		'If I order a saddle today, when will it come?',
		'Delivery takes 3 to 5 working days.',
	],
	[
		'Service price',
		'What do you charge for a service, and can I book online?',
		'A standard service is $65. You can book at https://otterbrook.example/book.',
	],
	['Flat tyre', 'What would you charge for a puncture?', 'That is $18. Just bring it in.'],
	[
		'Winter storage',
		'Is there somewhere to leave two bikes while we are abroad?',
		'We can store them for $12 a month each.',
	],
	[
		'Parking',
		'Where can I leave the car when I drop the bike off?',
		'You can park for free behind the shop.',
	],
	[
		'Weekend hire',
		'We would like to hire bikes. Do you have child seats too?',
		'We do. Child seats are $5 a day, and bike hire is $28 a day.',
	],
	[
		'Warranty',
		'How long is the frame covered on a new bike?',
		'New bikes have a 2-year warranty on the frame.',
	],
	['Winter storage', 'How much is storage for the cold months?', 'We store bikes for $12 a month.'],
	['Opening hours', 'What time do you close on Saturday?', 'We close at 6pm.'],
	[
		'Flat tyre',
		'I rode over a nail. What does the repair cost?',
		'Bad luck! A puncture repair costs $18, including the inner tube.',
	],
	[
		'Gift card',
		'I was given a gift card in spring. Is it still good?',
		'Gift cards are valid for 12 months, so it is.',
	],
];

export function pastMail(): { letters: Letter[]; replies: Letter[] } {
	const threads = THREADS.map(([subject, question, answer], at) => {
		const [customer, messageId] = [`customer${at + 1}@example.com`, `<past${at}@example.com>`];
		const asked = new Date(Date.now() - 2 * (THREADS.length - at) * DAY);
		const answered = new Date(asked.getTime() + 5 * HOUR);
		const letter = { from: customer, to: SHOP_ADDRESS, subject, text: question, messageId };
		const reply = {
			from: SHOP_ADDRESS,
			to: customer,
			subject: `Re: ${subject}`,
			text: `Hello,\n\n${answer}\n\nOtterbrook Cycles`,
			headers: { 'In-Reply-To': messageId },
		};
		return [
			{ raw: buildMessage({ ...letter, date: asked }), arrived: asked },
			{ raw: buildMessage({ ...reply, date: answered }), arrived: answered },
		];
	});
	return { letters: threads.map(([it]) => it), replies: threads.map(([, it]) => it) };
}
