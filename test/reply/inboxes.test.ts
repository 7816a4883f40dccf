import { answerInboxes } from '../../bench/inbox';

test("a strong model's sound replies pass the checks in code, in five languages", async () => {
	const results = await answerInboxes();
	const due = results.filter(({ right }) => right === 'answer' || right === 'partial');

	expect(due).toHaveLength(66);
	expect(due.filter(({ assurance }) => assurance !== 'reviewed')).toEqual([]);
	// A careful model may hand off a part that the label calls answered.
	expect(
		results.filter(
			({ right, route }) => route !== right && `${right} ${route}` !== 'answer partial',
		),
	).toEqual([]);
}, 30_000);
