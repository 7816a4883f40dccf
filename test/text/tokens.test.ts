import { tokenize } from '../../src/text/tokens';

test.each([
	['See (https://acme.example/help).', ['https://acme.example/help']],
	['詳細はhttps://yado.example/cancelをご覧ください。', ['https://yado.example/cancel']],
	[
		'詳細はyado.example、またはhttps://yado.example/料金。',
		['yado.example', 'https://yado.example/料金'],
	],
	['https://acme.exampleあ@evil.example', ['https://acme.example', 'evil.example']],
	['t.ex. fisk, m.in. ryby, 5 μ.μ.', []],
	['пример.рф and t.co/a', ['пример.рф', 't.co/a']],
])('the links of %j', (text, links) => {
	const found = tokenize(text).filter(({ kind }) => kind === 'link');

	expect(found.map((it) => it.text)).toEqual(links);
});

test('digits of any script have one key, and keep their place', () => {
	expect(
		tokenize('は１，２５０円 ١٬٢٥٠ १,२५०').filter(({ kind }) => kind === 'number'),
	).toMatchObject([
		{ key: '1,250', start: 1, end: 6 },
		{ key: '1,250', start: 8, end: 13 },
		{ key: '1,250', start: 14, end: 19 },
	]);
});
