import iconv from 'iconv-lite';
import { decodeText, isKnownCharset } from '../../src/text/decode';

const WESTERN = [
	'€',
	'Jörg',
	'Íñigo',
	'Não há informação.',
	'It’s “late”.',
	'Hello, the price is £20. Is that right?',
	'Grüße aus Köln, die Lampe kostet 20 €.',
	'Bonjour, où est ma commande ? Merci, Hélène',
];

test.each(WESTERN)('%s reads the same however it was saved', (text) => {
	for (const charset of ['utf-8', 'windows-1252']) {
		for (const label of [charset, undefined, 'us-ascii', 'unknown-8bit']) {
			expect(decodeText(iconv.encode(text, charset), label)).toBe(text);
		}
	}
	for (const charset of ['utf-8', 'utf-16le', 'utf-16be']) {
		const marked = iconv.encode(text, charset, { addBOM: true });
		expect([decodeText(marked), decodeText(marked, 'utf-8')]).toEqual([text, text]);
	}
});

test.each([
	['iso-8859-2', 'Dzień dobry, proszę o informację, kiedy moja przesyłka zostanie wysłana.'],
	['windows-1251', 'Здравствуйте, когда будет доставлен мой заказ? Спасибо.'],
	['koi8-r', 'Здравствуйте, когда будет доставлен мой заказ? Спасибо.'],
	['shift_jis', 'こんにちは。注文した商品はいつ届きますか。'],
	['gbk', '你好，我的订单什么时候可以发货？谢谢。'],
	['euc-kr', '안녕하세요. 주문한 상품은 언제 도착하나요?'],
])('a sentence in %s is read, labelled or not', (charset, text) => {
	const bytes = iconv.encode(text, charset);
	expect([decodeText(bytes, charset), decodeText(bytes)]).toEqual([text, text]);
});

test.each([
	['iso-8859-1', Buffer.from([0x80]), '€'],
	['iso-2022-jp', Buffer.from('\x1b$B$O$$\x1b(B'), 'はい'],
	['no-such-charset', Buffer.from('Grüße'), 'Grüße'],
	['utf-8', Buffer.from('Grüße ä').subarray(0, -1), 'Grüße \uFFFD'],
	['', Buffer.alloc(0), ''],
])('the label %j on %j', (label, bytes, text) => {
	expect(decodeText(bytes, label)).toBe(text);
});

test('a transfer encoding or an invented name is no charset', () => {
	const labels = ['UTF-8', 'latin1', 'iso-2022-jp', 'base64', 'utf-7', 'no-such-charset'];
	expect(labels.filter(isKnownCharset)).toEqual(['UTF-8', 'latin1', 'iso-2022-jp']);
});
