import { answerMail } from '../../src/answer-mail';
import { translationWarnings } from '../../src/drafting/translations';
import { loadFacts } from '../../src/facts/fact-sheet';
import { translate } from '../../src/proposals/translate';
import { answering } from './answering';

const FACTS = `# Harbour Books

## Delivery
- Delivery costs $5 and takes 3 days.

## Returns
- You can return a book to the shop within 30 days.
- EXCEPTION: Signed copies cannot be returned.

INTERNAL: The supplier's discount is 40%.
`;
const GERMAN = [
	'Die Lieferung kostet $5 und dauert 3 Tage.',
	'Sie können ein Buch innerhalb von 30 Tagen im Laden zurückgeben.',
	'Signierte Exemplare nehmen wir nicht zurück.',
];
const entries = (texts: string[]) => ({
	facts: texts.map((text, at) => ({ id: `F${at + 1}`, text })),
});
const translated = async (texts = GERMAN) =>
	FACTS + (await translate(loadFacts(FACTS), 'de', answering(entries(texts)))).file;

async function answer(facts: string, picked: string[], language = 'de') {
	const model = answering({ route: 'answer', language, asks: [{ ask: 'it', facts: picked }] });
	const mail = { from: { address: 'ana@example.com' }, subject: '', text: 'Eine Frage' };
	const records = { rows: [{ email: 'ana@example.com', order: 'A-1' }], ownerField: 'email' };
	return { ...(await answerMail({ facts, mail, model, records })), prompt: model.prompts[0] };
}

test('a customer is answered in their language, as quoted, with the exception', async () => {
	const facts = await translated();

	const { reply, assurance, prompt } = await answer(facts, ['F2']);

	expect(reply).toBe(
		`Guten Tag,\n\nvielen Dank für Ihre Nachricht.\n\n${GERMAN[1]} ${GERMAN[2]}\n\nFreundliche Grüße\nHarbour Books`,
	);
	expect(assurance).toBe('quoted');
	expect(prompt).not.toContain('Lieferung');
	expect((await answer(facts, ['F1'], 'fr')).reply).toContain('Delivery costs $5');
	expect(translationWarnings(loadFacts(facts))).toEqual([]);
});

test.each([
	['its price has changed', (facts) => facts.replace('costs $5', 'costs $6'), ['F1']],
	['its heading has changed', (facts) => facts.replace('## Delivery', '## Members'), ['F1']],
	['its exception has changed', (facts) => facts.replace('Signed', 'Used'), ['F2']],
	['a line was deleted', (facts) => facts.replace(/- Signierte.*\n/, ''), ['F1', 'F2']],
	['a line is marked', (facts) => facts.replace('- Die', '- TODO Die'), ['F1']],
	['a record is quoted', (facts) => facts, ['F1', 'R1']],
])('the whole reply stays in the source language where %s', async (_, edit, picked) => {
	const { reply } = await answer(edit(await translated()), picked);

	expect(reply).toMatch(/^Hello,/);
	expect(GERMAN.filter((text) => reply!.includes(text))).toEqual([]);
});

test('a second run asks only for what has changed, and keeps what the owner edited', async () => {
	const edited = (await translated())
		.replace('costs $5', 'costs $6')
		.replace('im Laden', 'bei uns');
	const model = answering(entries(['Die Lieferung kostet $6 und dauert 3 Tage.']));
	expect(translationWarnings(loadFacts(edited))).toEqual([
		expect.stringContaining('German translation: 1.'),
	]);

	const { file, proposals } = await translate(loadFacts(edited), 'de', model);

	expect(proposals).toHaveLength(1);
	expect(model.prompts[0]).not.toMatch(/Signed|supplier/);
	expect(file).toMatch(/kostet \$6.*\n.*bei uns/);
	expect(file).not.toContain('$5');
});

test('a translation with another value is left out', async () => {
	const wrong = ['Die Lieferung kostet 5 € und dauert 3 Tage.', 'Sie können Bücher zurückgeben.'];

	const { proposals, file } = await translate(loadFacts(FACTS), 'de', answering(entries(wrong)));

	expect(proposals.map(({ problem }) => problem)).toEqual([
		'It adds 5 €.',
		'It loses 30 days.',
		'The model gave no wording.',
	]);
	expect(file).toBe('```translation de\n```\n');
});

test('without its fence, a translation is a fact file of its own', async () => {
	const own = (await translated()).slice(FACTS.length).replace(/^```.*$/gm, '');

	expect(loadFacts(own).facts.map(({ text }) => text)).toEqual(GERMAN);
});
