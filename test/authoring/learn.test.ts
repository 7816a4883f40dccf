import { hasCustomerData } from '../../src/authoring/customer-data';
import { Learner } from '../../src/authoring/learn';
import { answering } from './models';

const reply = (text: string, more = {}) => ({
	to: [{ address: 'k17@example.net' }],
	subject: 'Re: Question',
	question: '',
	text,
	...more,
});

test.each([
	[
		'Ein Rad kostet 9 € pro Tag.',
		reply('Guten Tag,\n9 € pro Tag.', { question: 'Guten Tag\nPreis?\nSchönen Tag\nEva Roth' }),
		false,
	],
	['Wir öffnen jeden Morgen.', reply('Guten Morgen Frau Roth,'), false],
	['Der Abend kostet 9 €.', reply('Schönen guten Abend!'), false],
	['Our Team plan costs $9.', reply('Hello Team,'), false],
	['1000 flyers cost $90 in 2026.', reply('Hi,', { question: '1000 flyers in 2026?' }), false],
	['Eva pays $9.', reply('Hi Eva,', { question: '> How much?\n> Eva Roth' }), true],
	[
		'Frau Roth zahlt 9 €.',
		reply('Guten Tag Frau Roth,', { to: [{ address: 'e.roth@example.net' }] }),
		true,
	],
	[
		"We hold Roth's bike.",
		reply('Hi,', { to: [{ address: 'a@example.net', name: 'Eva Roth' }] }),
		true,
	],
	['Write to K17@example.net.', reply('Hi,'), true],
	['Order A-48213 ships free.', reply('Hi,', { subject: 'Re: order A-48213' }), true],
])('"%s" has data of the customer: case %#', (fact, sent, expected) => {
	expect(hasCustomerData(fact, sent)).toBe(expected);
});

test('a reply counts only for what it states, and the model sees no question or marked line', async () => {
	const facts = [
		'Gift wrapping costs $3.',
		'Gift wrapping costs $4.',
		'All bicycles come free forever.',
	];
	const model = answering({
		facts: facts.map((text) => ({ topic: 'Gifts', text, replies: [1, 2] })),
	});
	const sheet = { title: null, digest: '', facts: [], withheld: [], warnings: [] };
	const learner = new Learner(sheet, model, {});

	await learner.read([
		reply('Gift wrapping costs $3.\nINTERNAL: we pay $1.', { question: 'Nice paper?' }),
		reply('Wrapping a gift is $3.', { to: [{ address: 'b@example.net' }], subject: facts[2] }),
	]);

	expect(learner.facts.map(({ customers }) => customers.size)).toEqual([2, 0, 0]);
	expect(model.prompts[0]).not.toMatch(/we pay|Nice paper/);
});
