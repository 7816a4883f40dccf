import { answer, HIRE, MAIL, plan, saying } from './scripts';

async function requestFor(input: object) {
	const model = saying(plan([]));
	await answer('', { model, ...input });
	return model.mock.calls[0][0];
}

test('its marked start is the same for every mail and day, and has the facts', async () => {
	const one = await requestFor({});
	const other = await requestFor({
		mail: { ...MAIL, text: 'Open tomorrow?' },
		today: '2027-01-02',
	});

	expect(other.prompt.slice(0, other.stable)).toBe(one.prompt.slice(0, one.stable));
	expect(one.prompt.slice(0, one.stable)).toContain(HIRE);
	expect(one.prompt).toMatch(/Today is Thursday,? 31 December 2026\./);
});

test('it shows whom the mail is to, its files and its thread, all inside fences', async () => {
	const mail = {
		...MAIL,
		cc: [{ address: 'bob@example.com' }],
		attachments: [{ name: 'offer.pdf', contentType: 'application/pdf', size: 1 }],
		fullText: `${MAIL.text}\n> We wrote this before.`,
	};

	const { prompt } = await requestFor({ mail });

	const inside = (name: string) => new RegExp(`<(${name}-\\w+)>\\n([^]*)</\\1>`).exec(prompt)?.[2];
	expect(inside('mail')).toMatch(
		/From: ana@example.com\nName: Ana Berg\nTo: help@shop.example\nCc: bob@example.com\nSubject: Hire\nAttached: offer.pdf/,
	);
	expect(inside('thread')).toContain('We wrote this before.');
});

test('it has no line that is marked INTERNAL', async () => {
	const { prompt } = await requestFor({ facts: `- ${HIRE}\n\nINTERNAL: The safe code is 4711.` });

	expect(prompt).not.toContain('4711');
});

describe('past the budget', () => {
	const filler = (page: number) =>
		Array.from(
			{ length: 12 },
			(_, at) => `Setting ${page}-${at} changes how reports are laid out.`,
		);
	const pages = Array.from({ length: 120 }, (_, at) => ({
		fileName: `${at}.md`,
		link: `https://help.example/${at}`,
		content: [`# Article ${at}`, ...filler(at)].join('\n\n'),
	}));
	const DARK = 'Choose Dark under Appearance.';
	pages[77].content = `# Themes\n\n${DARK}`;
	const mail = { ...MAIL, text: 'The white screen hurts my eyes. What can I do?' };

	test('a first call chooses from the titles, the second sees little, and the reply links the page', async () => {
		const model = saying({ titles: [78], words: 'dark theme' }, plan([[DARK]]));

		const { reply } = await answer('', { facts: pages, mail, model });

		const [first, second] = model.mock.calls.map(([{ prompt }]) => prompt);
		expect(first).toContain('78 Themes');
		expect(first).not.toContain(DARK);
		expect(second.length).toBeLessThan(12_000);
		expect(reply).toContain(`${DARK}\n\nhttps://help.example/77`);
	});

	test('word search alone decides if that call fails', async () => {
		const model = saying('No idea.', plan([[DARK]]));
		const asked = { ...MAIL, text: 'Where is dark appearance?' };

		expect((await answer('', { facts: pages, mail: asked, model })).route).toBe('answer');
		expect(model.mock.calls[1][0].prompt.length).toBeLessThan(52_000);
	});

	test('a fact that was not offered cannot be cited', async () => {
		const model = saying({ titles: [1], words: 'reports' }, plan([[DARK]]));
		const asked = { ...MAIL, text: 'Which setting changes how reports are laid out?' };

		expect((await answer('', { facts: pages, mail: asked, model })).codes).toEqual(['unknownFact']);
	});
});
