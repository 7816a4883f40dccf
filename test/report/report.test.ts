import fc from 'fast-check';
import { loadFacts } from '../../src/facts/fact-sheet';
import { readMail } from '../../src/mail/read-mail';
import { inquiryOf } from '../../src/reply/inquiry';
import { check } from '../../src/reply/pipeline';
import { differencesOf } from '../../src/report/differences';
import { Findings, MAX_SHOWN } from '../../src/report/findings';
import { rehearsalHtml } from '../../src/report/rehearsal-html';
import { groupByTopic } from '../../src/report/topics';
import { answering } from '../authoring/models';
import { buildMessage } from '../../testkit';

const sheet = loadFacts(`# Harbour Books
- Standard delivery costs $5 and takes 3 days.
- The shop is open from 9am to 5pm.
INTERNAL: The supplier's discount is 40%.
`);

describe('a value that differs', () => {
	const found = (reply: string, { fact = 0, question = '', hasOpenAsks = false } = {}) =>
		differencesOf([sheet.facts[fact]], reply, { question, hasOpenAsks }).map(
			({ ours, theirs }) => `${ours} ${theirs}`,
		);

	test.each([
		['Standard delivery is $6.', {}, ['$5 $6']],
		['That would be $6.', {}, ['$5 $6']],
		['Standard delivery takes\n5 days and costs $7.', {}, ['$5 $7', '3 days 5 days']],
		['Gift wrap is $2. Standard delivery is $6.', { hasOpenAsks: true }, ['$5 $6']],
		['The shop is open from 9am to 6pm.', { fact: 1 }, ['5pm 6pm']],
		['Standard delivery is 5 dollars and takes three days.', {}, []],
		['It takes 3 days.', {}, []],
		['Delivery is $5, and express delivery is $9.', {}, []],
		['Gift wrap is $2, and standard delivery takes 3 days.', { hasOpenAsks: true }, []],
		['Gift wrap is $2.', { hasOpenAsks: true }, []],
		['Your $40 order goes out today.', { question: 'I ordered for $40.' }, []],
		['See you at 11am!', { fact: 1 }, []],
	])('%s', (reply, settings, expected) => {
		expect(found(reply, settings).sort()).toEqual(expected);
	});
});

describe('topics', () => {
	const open = [
		['bike storage'],
		['keep my bike till spring', 'child seat'],
		['Bike storage?'],
		['my order'],
	];

	test('are what the model groups, counted by code, and what it forgets keeps its own words', async () => {
		const topics = [
			{ topic: 'Own order', general: false, questions: [4] },
			{ topic: 'Winter storage', questions: [1, '2', 1, 99] },
			{ topic: 'Again', questions: [1] },
		];

		expect(await groupByTopic(open, answering({ topics }))).toMatchObject([
			{ topic: 'Winter storage', mails: 3, wouldAnswer: 2 },
			{ topic: 'child seat', mails: 1, wouldAnswer: 0 },
			{ topic: 'Own order', isGeneral: false },
		]);
	});

	test('carry over from one call to the next', async () => {
		const many = Array.from({ length: 151 }, (_, n) => [`storage for ${n}`]);
		const model = answering({
			topics: [{ topic: 'Storage', questions: many.map((_, n) => n + 1) }],
		});

		expect(await groupByTopic(many, model)).toMatchObject([{ topic: 'Storage', mails: 151 }]);
		expect(model.prompts[1]).toContain('## Topics so far\n- Storage');
	});
});

async function rehearsed(text: string, theirs: string, ask = 'gift wrap') {
	const from = 'Zoë Lindqvist <zoe.lindqvist@example.com>';
	const blank = await readMail(buildMessage({ from }));
	const mail = { ...blank, subject: text.slice(0, 50), text };
	const asks = [
		{ ask: 'delivery', facts: [sheet.facts[0].id] },
		{ ask, facts: [] },
	];
	const checked = await check(
		{ plan: { route: 'answer', asks } },
		inquiryOf({ mail: { ...mail, subject: '' }, sheet, settings: {} }),
		{},
	);
	return { mail, receivedAt: 0, checked, personsReply: { ...blank, text: theirs } };
}

async function htmlOf(findings: Findings) {
	const topics = await groupByTopic(findings.open);
	const about = { folder: 'INBOX', timeZone: 'UTC', modelCalls: 1 };
	return rehearsalHtml({ ...about, findings, topics, period: [0, 0], cautions: [], warnings: [] });
}

test('no text of a mail or a model adds a tag to the report', async () => {
	const pieces = [
		'<script>',
		'<img src=x>',
		'"',
		"'",
		'</p>',
		'<!--',
		'&lt;',
		'\u202e',
		'$6',
		' a ',
	];
	const texts = fc
		.array(fc.constantFrom(...pieces), { minLength: 1 })
		.map((it) => `a${it.join('')}`);

	await fc.assert(
		fc.asyncProperty(texts, async (text) => {
			const findings = new Findings(sheet, false);
			findings.add(await rehearsed(text, `Standard delivery is $6. ${text}`, text));

			const html = await htmlOf(findings);

			expect(html).not.toMatch(/<(script|img|a|link)\b|<!--|\u202e|url\(|supplier/);
			expect(html.match(/<p[ >]/g)).toHaveLength(html.match(/<\/p>/g)!.length);
		}),
		{ seed: 17, numRuns: 50 },
	);
});

test('the masked form has no name, address or number of the sender, and still marks the price', async () => {
	const text = 'Call Zoë on +44 7700 900123 or write to zoe@example.org. Mrs LINDQVIST';
	const [plain, masked] = [new Findings(sheet, false), new Findings(sheet, true)];
	for (const findings of [plain, masked])
		findings.add(await rehearsed(text, 'Dear Zoe, standard delivery is $6.', 'call for Zoë'));

	expect(await htmlOf(plain)).toMatch(/holds your customers&#39; mail[^]*900123/);
	expect(await htmlOf(masked)).not.toMatch(/zo[eë]|lindqvist|900123/i);
	expect(await htmlOf(masked)).toMatch(/<mark>\$5<\/mark>[^]*<mark>\$6<\/mark>/);
});

test('past the limit mail is counted and not kept, but a new difference still gets examples', async () => {
	const findings = new Findings(sheet, false);
	const [same, other] = [
		await rehearsed('Hi', 'Soon.'),
		await rehearsed('Hi', 'Standard delivery is $6.'),
	];

	for (let n = 0; n < 2000; n++) findings.add(n < 1990 ? same : other);

	expect(findings.exchanges).toHaveLength(MAX_SHOWN + 3);
	expect(findings.stale).toMatchObject([{ ours: '$5', theirs: '$6', mails: 10 }]);
	expect(await htmlOf(findings)).toContain('also count 1,497 older mails');
});
