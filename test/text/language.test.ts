import { languageOf } from '../../src/text/language';

test.each(
	Object.entries({
		en: 'Can I bring my dog, and what does it cost?',
		de: 'Kann ich meinen Hund mitbringen, und was kostet das?',
		fr: 'Est-ce que je peux venir avec mon chien, et combien cela coûte ?',
		es: 'Hola, ¿puedo llevar a mi perro? También quisiera saber cuánto cuesta.',
		it: 'Posso portare il mio cane? Vorrei anche sapere quanto costa.',
		pt: 'Olá, posso levar o meu cão? Também não sei quanto custa.',
		nl: 'Mag ik mijn hond meenemen, en wat kost dat?',
		pl: 'Czy mogę przyjechać z psem i ile to będzie kosztować?',
		sv: 'Kan jag ta med min hund, och vad kostar det för två nätter?',
		fi: 'Voinko ottaa koiran mukaan, ja kuinka paljon se maksaa, jos olemme kaksi yötä?',
		cs: 'Dobrý den, můžu přijet se psem a kolik to bude stát?',
		tr: 'Merhaba, köpeğimi getirebilir miyim ve bunun için ne kadar ödemem gerekir?',
		ru: 'Можно ли приехать с собакой, и сколько это будет стоить?',
		el: 'Μπορώ να φέρω τον σκύλο μου;',
		ar: 'هل يمكنني أن أحضر كلبي معي إلى الفندق؟',
		hi: 'क्या मैं अपने कुत्ते को साथ ला सकता हूँ और इसका किराया क्या है?',
		ja: '犬を連れて行ってもいいですか。https://example.com/rooms/double-room-with-a-view',
		zh: '请问我可以带我的狗吗？',
		ko: '강아지를 데려가도 되나요?',
	}),
)('%s is told', (language, text) => {
	expect(languageOf(text)).toBe(language);
});

test.each([
	'Bouquets start at $45.',
	'Price?',
	'Dogs: £10 per stay, max. 2',
	'Hi, Łukasz Wałęsa and Zoë Müller here',
	'Do you ship to 東京?',
	'Café au lait, crème brûlée to go',
	'Al la carte menu in Los Angeles',
])('%j is English or unknown', (text) => {
	expect(languageOf(text) ?? 'en').toBe('en');
});

test.each([
	'',
	'12,50 €',
	'営業時間',
	'Däckbyte 450 kr. Däckhotell 795 kr/säsong. Ring oss, 1 dec.',
])('%j leaves a doubt', (text) => {
	expect(languageOf(text)).toBeUndefined();
});
