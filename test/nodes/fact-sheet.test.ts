import { question } from '../support';
import { Desk, FACTS } from '../support/desk';
import { chain, node } from '../support/engine';

let desk: Desk;
beforeEach(async () => (desk = await Desk.open()));
afterEach(() => desk.close());

const start = node('Start', 'n8n-nodes-base.manualTrigger');
const sheet = (parameters = {}) => node('Facts', 'factSheet', { factsText: FACTS, ...parameters });
const load = (parameters) => desk.load(chain(start, sheet(parameters))).run();

test('the item shows what is quotable, and nothing that is internal', async () => {
	await desk.inbox.deliver(question(1));
	const execution = await desk.load(chain(node('Inbox', 'inboxTrigger'), sheet())).run();

	const [{ mail, facts }] = execution.json('Facts');
	expect(mail.subject).toBe('Question 1');
	expect(facts).toMatchObject({ title: 'Harbour Books', count: 2, withheld: [{ line: 4 }] });
	expect(facts.quotable.map(({ text }) => text)).toEqual([
		'We are open Monday to Friday, 9am to 5pm.',
		'Standard delivery costs $5 and takes 3 days.',
	]);
	expect(facts.prompt).toContain('When are you open?');
	expect(JSON.stringify(facts)).not.toContain('supplier');
});

test('the gate goes by the sections that the Fact Sheet made quotable', async () => {
	const factsText = '# Shop\n## Public\n- We sell maps.\n## Notes\n- The till is often short.';
	const workflow = chain(
		start,
		sheet({ factsText, options: { sections: 'Public' } }),
		node('Gate', 'citationGate'),
	);
	const items = ['We sell maps.', 'The till is often short.'].map((reply) => ({
		draft: { reply, facts: [reply] },
	}));
	const execution = await desk.load(workflow).run({ items });

	expect(execution.json('Gate', 0).map(({ gate }) => gate.reply)).toEqual(['We sell maps.']);
	expect(execution.json('Gate', 1)[0].gate.rules).toContain('unknownCitation');
});

test('with no model, a question is quoted a fact or declined', async () => {
	const workflow = chain(
		start,
		sheet({ drafter: 'quote', options: { question: '={{ $json.question }}' } }),
		node('Gate', 'citationGate'),
	);
	const items = ['What does standard delivery cost?', 'Do you repair clocks?'].map((question) => ({
		question,
	}));
	const execution = await desk.load(workflow).run({ items });

	expect(execution.json('Gate', 0)[0].gate.reply).toContain('Standard delivery costs $5');
	expect(execution.json('Gate', 1)[0].gate).toMatchObject({
		rules: ['declined'],
		retryable: false,
	});
});

test('of a large file the model gets only the best matches', async () => {
	const filler = Array.from({ length: 200 }, (_, n) => `- Shelf ${n} holds atlases.`).join('\n');
	const options = { maxFacts: 5, question: 'How long does delivery take?' };
	const [{ facts }] = (await load({ factsText: `${FACTS}\n${filler}`, options })).json('Facts');

	expect(facts.count).toBe(202);
	expect(facts.quotable.length).toBeLessThanOrEqual(5);
	expect(facts.prompt).toContain('takes 3 days');
});

test.each([
	[{ factsText: '' }, /fact file is empty/i],
	[{ drafter: 'quote' }, /no question/],
	[
		{ factSource: 'file', factsFile: '/nowhere/facts.md' },
		/"\/nowhere\/facts.md" could not be read/,
	],
	[{ factSource: 'binary' }, /binary file 'data'/],
])('%j is an error that names the cause', async (parameters, message) => {
	expect((await load(parameters)).error.message).toMatch(message);
});
