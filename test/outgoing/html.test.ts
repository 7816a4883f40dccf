import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { replySubject } from '../../src/outgoing/reply';
import { htmlOf, linksIn } from '../../src/outgoing/html';
import { assertLayout, PLAIN_LAYOUT } from '../../src/outgoing/layout';

const html = (text: string, links: string[] = []) =>
	htmlOf('{reply}', { text, links, hasLogo: false });

test('paragraphs and lists keep their shape, and a number that is a value stays', () => {
	expect(
		html('Hello,\n\nSteps:\n1. Open it.\n2. Pay.\n\n- One\n- Two\n\n15. Mai ist frei\nAna'),
	).toBe(
		'<p>Hello,</p>\n<p>Steps:</p>\n<ol><li>Open it.</li>\n<li>Pay.</li></ol>\n<ul><li>One</li>\n<li>Two</li></ul>\n<p>15. Mai ist frei<br>\nAna</p>',
	);
});

test('only a link of the facts is a link', () => {
	const links = linksIn(
		'Book at https://shop.example/b?a=1&c=2, or see menu.pdf or javascript://x.',
	);

	expect(
		html(
			'See https://shop.example/b?a=1&c=2. Not https://evil.example, menu.pdf or javascript://x',
			links,
		),
	).toBe(
		'<p>See <a href="https://shop.example/b?a=1&amp;c=2">https://shop.example/b?a=1&amp;c=2</a>. Not https://evil.example, menu.pdf or javascript://x</p>',
	);
});

test('no text of a reply or a quote becomes markup', () => {
	const piece = fc.constantFrom(
		'<script>',
		'</div>',
		'"',
		'<!--',
		'{logo}',
		'{reply}',
		'$&',
		'</body>',
		'\n',
		'- ',
		'1. ',
		'https://a.example/"onclick="',
		'&lt;',
	);
	const text = fc.array(fc.oneof(piece, fc.string())).map((parts) => parts.join(''));
	const property = fc.property(text, text, (reply, quote) => {
		const tags = new Set<string>();
		const page = htmlOf('<body>{reply}</body>', { text: reply, quote, links: [], hasLogo: true });
		new Parser({ onopentag: (name) => tags.add(name), oncomment: () => tags.add('comment') }).end(
			page,
		);

		expect(
			[...tags].filter((tag) => !['body', 'p', 'br', 'ul', 'ol', 'li', 'blockquote'].includes(tag)),
		).toEqual([]);
	});

	fc.assert(property, { seed: 16, numRuns: 300 });
});

test.each(['<p>No slot</p>', '{reply}{reply}', '<a title="{reply}">', '<!-- <p>{reply} -->'])(
	'the layout %s is refused',
	(layout) => {
		expect(() => assertLayout(layout, false)).toThrow('must have {reply} once');
	},
);

test('a logo needs a place in the layout', () => {
	expect(() => assertLayout('<p>{reply}</p>', true)).toThrow('Put {logo}');
	expect(() => assertLayout(PLAIN_LAYOUT, true)).not.toThrow();
});

test.each([
	['Antwort: AW: Preise', 'Re: Preise'],
	['RE : Rép : Tarifs', 'Re: Tarifs'],
	['回复：Re(2): Hours', 'Re: Hours'],
	['[EXT] Re: [Shop] RE: Hours', 'Re: [EXT] [Shop] Hours'],
	['[Ticket re: 5] Refund: please', 'Re: [Ticket re: 5] Refund: please'],
])('the reply to "%s" has one "Re:"', (subject, reply) => {
	expect(replySubject(subject)).toBe(reply);
});
