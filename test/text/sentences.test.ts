import fc from 'fast-check';
import { questionsIn, splitSentences } from '../../src/text/sentences';
import { tokenize } from '../../src/text/tokens';

test.each([
	[['Yes. ', 'It is £9.90! ', 'Is that all?']],
	[['Hello,\r\n\r\n', '- one\n', '2. Two things.']],
	[['Ask Dr. Lee or Mrs. J. Smith. ', 'We open at 9 a.m. ', 'Come early.']],
	[['Ab dem 15. Januar gilt z. B. das. ', 'Danke.']],
	[['Zavřeno 27. 12. 2026. ', 'Děkujeme.']],
	[['See https://acme.example/a?B=1.C now. ', 'Thanks.']],
	[['料金は3,000円です。', 'よろしいですか？', 'はい。']],
	[['Πόσο κοστίζει; ', 'Ευχαριστώ.']],
	[['यह ठीक है। ', 'धन्यवाद।']],
])('%j', (parts) => {
	expect(splitSentences(parts.join('')).map(({ text }) => text)).toEqual(
		parts.map((it) => it.trim()),
	);
});

test('every sign is in one sentence, and no number or link is cut', () => {
	const pieces =
		'A|word|Dr|.|?|!|。|1|3.50|a.example/x?Y=1|"|)|あ|😀| | |\n|\r\n|\u2028|\u0085'.split('|');
	const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((it) => it.join(''));
	fc.assert(
		fc.property(texts, fc.constantFrom(1, 1, 1, 150), (piece, times) => {
			const text = piece.repeat(times);
			const sentences = splitSentences(text);
			const joined = sentences.map((it) => it.text).join('');
			const starts = new Set(sentences.map(({ start }) => start));
			const isCut = ({ start, text }) =>
				text.split('').some((_, at) => at && starts.has(start + at));

			expect(joined.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
			expect(sentences.filter((it) => !text.startsWith(it.text, it.start))).toEqual([]);
			expect(tokenize(text).filter(isCut)).toEqual([]);
		}),
		{ seed: 23, numRuns: 300 },
	);
});

test.each([
	['Hi,\nWe come in May. Are dogs allowed? Thanks!', ['Are dogs allowed?']],
	['Hola. ¿Cuánto cuesta', ['¿Cuánto cuesta']],
	['犬は大丈夫ですか。駐車場は？以上です。', ['犬は大丈夫ですか。', '駐車場は？']],
	['مرحبا. كم السعر؟', ['كم السعر؟']],
	['Γεια σας. Πόσο κοστίζει; Ευχαριστώ.', ['Πόσο κοστίζει;']],
	['I came; I saw;\n???', []],
	['I read https://acme.example/a?b=1 today.', []],
	['About https://acme.example/a?b=1 is it on Booking.com?', ['About is it on Booking.com?']],
	[
		'We would like to know whether our two dogs, which are small, may stay in\nthe tent?',
		['We would like to know whether our two dogs, which are small, may stay in the tent?'],
	],
])('%j asks %j', (mail, questions) => {
	expect(questionsIn(mail)).toEqual(questions);
});
