import * as library from '../src/library';

const FACTS = '# Acme\n\n- Delivery costs $5.\n';
const RAW = 'From: ana@example.com\r\nTo: shop@example.org\r\nSubject: Hi\r\n\r\nHello\r\n';
const sheet = library.loadFacts(FACTS);
const from = { address: 'ana@example.com', name: 'Ana' };
const question = { from, subject: 'Delivery', text: 'What does delivery cost?' };
const mail = { ...question, replyTo: [from], to: [{ address: 'shop@example.org' }], holds: [] };
const draft = { reply: 'Delivery costs $5.', facts: [sheet.facts[0].id] };
const mailOptions = { replyToSenders: ['@example.com'] };
const gate = { facts: FACTS, mail, signatures: ['Acme'], ...mailOptions };
const factOptions = {
	fileName: 'facts.md',
	sections: ['Acme'],
	today: '2026-01-01',
	timeZone: 'UTC',
};
const approved = {
	to: 'shop@example.org',
	subject: 'Hi',
	body: 'Hello',
	html: 'Hi',
	cc: ['a@b.example'],
};

/** Arguments with which each function works. */
const CALLS: Record<string, unknown[]> = {
	answerMail: [
		{
			facts: FACTS,
			fileName: 'facts.md',
			confirmed: true,
			ownAddresses: ['shop@example.org'],
			today: '2026-01-01',
			mail,
			model: async () => '{}',
			instructions: 'Be brief.',
		},
	],
	checkDraft: [{ ...gate, draft }],
	checkWorkflow: [{ nodes: [], connections: {} }, { allowedTools: ['Search'] }],
	compareMessage: [
		approved,
		Buffer.from(RAW),
		{ allowedFooters: ['Bye'], witness: 'w@example.org', skip: ['subject'] },
	],
	importFacts: [{ source: FACTS, fileName: 'facts.md', model: async () => '{"rows":[]}' }],
	isDoubtful: [{ reason: 'tooLarge' }],
	loadFacts: [FACTS, factOptions],
	maskAddress: [from.address],
	maskItem: [
		from,
		[{ path: 'address', treatment: 'pseudonym', as: 'who' }],
		{ pseudonymKey: 'key' },
	],
	presetFields: ['imap', { subject: true }],
	readFacts: [[{ content: FACTS, fileName: 'facts.md' }], factOptions],
	readMail: [RAW, { ownAddresses: ['shop@example.org'], people: ['@example.com'] }],
	reviewDraft: [{ ...gate, draft, reviewer: async () => '{}' }],
	scrubSubject: ['Hello'],
	scrubText: ['Hello'],
};

const WRONG = [null, undefined, 7, true, 'text', [], [null], {}];

/** Copies of `value` in which it, or one thing up to `depth` levels inside it, is wrong. */
function* spoiled(value, path: string, depth: number): Generator<[string, unknown]> {
	for (const wrong of WRONG) yield [`${path} = ${JSON.stringify(wrong)}`, wrong];
	if (!depth || typeof value !== 'object' || !value || Buffer.isBuffer(value)) return;
	for (const key of Object.keys(value)) {
		// A sheet's facts are made by the library, not by its caller.
		for (const [how, inner] of spoiled(
			value[key],
			`${path}.${key}`,
			value === sheet ? 0 : depth - 1,
		)) {
			yield [
				how,
				Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: inner }),
			];
		}
	}
}

test('the table has every function of the library', () => {
	const names = Object.keys(library).filter((name) => typeof library[name] === 'function');

	expect(names.sort()).toEqual(['ModelRefusal', 'Problem', ...Object.keys(CALLS)]);
});

test.each(Object.entries(CALLS))('%s works, or gives a Problem', async (name, good) => {
	await library[name](...good);
	const bare: string[] = [];

	for (const [index, argument] of good.entries()) {
		for (const [how, wrong] of spoiled(argument, `argument ${index + 1}`, 3)) {
			try {
				await library[name](...good.with(index, wrong));
			} catch (error) {
				if (!(error instanceof library.Problem)) bare.push(`${how}: ${error}`);
			}
		}
	}

	expect(bare).toEqual([]);
});

test.each([
	[
		'checkDraft',
		[{ ...gate, draft, mail: { ...question, subject: 7 } }],
		'checkDraft needs "input.mail.subject" to be text, but it is a number.',
	],
	[
		'compareMessage',
		[approved, undefined],
		'compareMessage needs "landed" to be a Buffer, but it is missing.',
	],
])('%s names the argument that is wrong', async (name, args, message) => {
	await expect(async () => library[name](...args)).rejects.toThrow(message);
});
