import { loadFacts } from '../../src/facts/fact-sheet';
import { nearestFacts, rankSections } from '../../src/facts/search';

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

test('gives every section, the best match first and the unmatched in file order', () => {
	expect(rankSections(shop, 'Can I rent a kayak?')).toEqual([
		'Boats',
		'Hours',
		'Payment',
		'Parking',
	]);
	expect(rankSections(shop, '')).toEqual(['Hours', 'Payment', 'Boats', 'Parking']);
});

test('the nearest facts are only those that match', () => {
	expect(nearestFacts(shop, 'Do I need life jackets?', 3)).toEqual([shop.facts[3]]);
	expect(nearestFacts(shop, '???', 3)).toEqual([]);
});

test.each([
	['Wie hoch sind die Gebühren?', 'Wir liefern am Montag.', 'Die Stornogebühr beträgt 20 €.'],
	['Puis-je etre rembourse ?', 'Nous livrons le lundi.', 'Le remboursement prend dix jours.'],
	['¿Puedo cancelar?', 'Abrimos los lunes.', 'Las cancelaciones son gratuitas.'],
	['Czy jest parking?', 'Sklep otwieramy rano.', 'Na parkingu mamy dziesięć miejsc.'],
	['How long is the warrenty?', 'We are closed on Mondays.', 'The warranty is two years.'],
])('%s finds its fact in another form of the word', (question, other, answer) => {
	const sheet = sheetOf({ One: other, Two: answer });

	expect(rankSections(sheet, question)[0]).toBe('Two');
	expect(nearestFacts(sheet, question, 1)[0].text).toBe(answer);
});
