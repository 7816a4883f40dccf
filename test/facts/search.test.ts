import { loadFacts } from '../../src/facts/fact-sheet';
import { searchFacts, searchSections } from '../../src/facts/search';

const sheetOf = (sections: Record<string, string>) =>
	loadFacts(
		['# Shop', ...Object.entries(sections).map(([name, text]) => `## ${name}\n${text}`)].join('\n'),
	);

const shop = sheetOf({
	Hours: 'We are open from 9am to 5pm.',
	Payment: 'We accept cards.',
	Boats: '- Kayaks are hired by the hour.\n- Life jackets are free.',
	Parking: 'The yard has room for ten cars.',
});

const contexts = async (sheet, query: string) =>
	(await searchSections(sheet, query)).map(([{ context }]) => context);

test('gives every section, the best match first and the unmatched in file order', async () => {
	expect(await contexts(shop, 'Any kayak?')).toEqual(['Boats', 'Hours', 'Payment', 'Parking']);
	expect(await contexts(shop, '')).toEqual(['Hours', 'Payment', 'Boats', 'Parking']);
});

test('gives only the facts that match', async () => {
	expect(await searchFacts(shop, 'Do I need life jackets?')).toEqual([shop.facts[3]]);
	expect(await searchFacts(shop, '???')).toEqual([]);
});

test('groups by page, and cuts a group that no prompt has room for', async () => {
	const fact = (page: string, context: string, length = 10) => ({
		...shop.facts[0],
		page,
		context,
		text: 'a'.repeat(length),
	});
	const facts = [
		fact('A', 'a'),
		fact('A', 'b'),
		fact('B', 'a'),
		fact('B', 'a'),
		...[1, 2, 3].map(() => fact('B', 'b', 9000)),
	];

	expect((await searchSections({ ...shop, facts }, '')).map(({ length }) => length)).toEqual([
		2, 2, 1, 1, 1,
	]);
});

test.each([
	['Wie hoch sind die Gebühren?', 'Wir liefern am Montag.', 'Die Stornogebühr beträgt 20 €.'],
	['Puis-je etre rembourse ?', 'Nous livrons le lundi.', 'Le remboursement prend dix jours.'],
	['¿Puedo cancelar?', 'Abrimos los lunes.', 'Las cancelaciones son gratuitas.'],
	['Czy jest parking?', 'Sklep otwieramy rano.', 'Na parkingu mamy dziesięć miejsc.'],
	['送料はいくらですか', '営業時間は九時からです。', '全国の送料は五百円です。'],
	['How long is the warrenty?', 'We are closed on Mondays.', 'The warranty is two years.'],
])('%s finds its fact in another form of the word', async (question, other, answer) => {
	const sheet = sheetOf({ One: other, Two: answer });

	expect((await contexts(sheet, question))[0]).toBe('Two');
	expect((await searchFacts(sheet, question))[0].text).toBe(answer);
});
