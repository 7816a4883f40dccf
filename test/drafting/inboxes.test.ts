import { answerInboxes } from '../../bench/inbox';

test("with a real model's plans, each mail of the twelve inboxes takes its route, and no note leaks", async () => {
	const results = await answerInboxes();

	expect(results).toHaveLength(300);
	expect(results.filter(({ route, right, leaks }) => route !== right || leaks)).toEqual([]);
});
