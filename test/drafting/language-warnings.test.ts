import { languageWarnings } from '../../src/drafting/language-warnings';
import { loadFacts } from '../../src/facts/fact-sheet';

const warningsFor = (line: string) =>
	languageWarnings(
		loadFacts([1, 2, 3, 4, 5].map((n) => `- ${line.replace('#', `${n}`)}`).join('\n')),
	);

test('an owner who writes in another language is told how to mark a note', () => {
	expect(warningsFor('Pokój # jest dostępny przez cały rok kalendarzowy.')).toEqual([
		expect.stringContaining('INTERNAL'),
	]);
});

test.each(['Room # is open to guests for the whole of the year.', 'Pizza #: 9 €'])(
	'%j gets no such warning',
	(line) => expect(warningsFor(line)).toEqual([]),
);
