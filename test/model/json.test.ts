import { readModelJson } from '../../src/model/json';

const PLAN = '{"route":"answer","asks":[{"ask":"price"}]}';
const OTHER = '{"route":"person","asks":[]}';
const read = (text: string) => readModelJson(text, (it) => ('route' in it ? it : null));

test.each([
	['bare', PLAN],
	['in a fence', `\`\`\`json\n${PLAN}\n\`\`\``],
	['between lines of chat', `Here's the plan:\n${PLAN}\nLet me know if you need more.`],
	['in a list', `[${PLAN}]`],
	['in tags', `<answer>${PLAN}</answer>`],
	['with trailing commas', '{"route":"answer","asks":[{"ask":"price"},],}'],
	['with single quotes', "{'route': 'answer', 'asks': [{'ask': 'price'}]}"],
	['after <think>', `<think>Maybe ${OTHER}?</think>${PLAN}`],
	['after reasoning that the template opened', `It's ${OTHER}, or not.\n</think>\n\n${PLAN}`],
	['after [THINK]', `[THINK]${OTHER}[/THINK]${PLAN}`],
	['after ◁think▷', `◁think▷${OTHER}◁/think▷${PLAN}`],
	['after <seed:think>', `<seed:think>${OTHER}</seed:think>${PLAN}`],
	['after a thought token', `<|begin_of_thought|>${OTHER}<|end_of_thought|>${PLAN}`],
	[
		'in the final channel',
		`<|channel|>analysis<|message|>${OTHER}<|end|><|channel|>final<|message|>${PLAN}<|return|>`,
	],
	['after unmarked reasoning with braces', `The shape is {"asks":[...]}, with a {brace.\n${PLAN}`],
	['given twice', `${PLAN}\n${PLAN}`],
])('an answer %s is read', (_, text) => {
	expect(read(text)).toEqual(JSON.parse(PLAN));
});

test.each([
	['inside reasoning that was cut off', `<think>First try: ${PLAN} No, wait. It must go to a`],
	['at the very end of such reasoning', `<think>First try: ${PLAN}`],
	['inside other reasoning that was cut off', `[THINK]First try: ${PLAN} No.`],
	['inside unmarked reasoning that was cut off', `First try: ${PLAN} No, wait. It must go to a`],
	['inside reasoning with nothing after it', `<think>${PLAN}</think>`],
	['that was cut off', PLAN.slice(0, -2)],
	['with a key twice', '{"route":"answer","asks":[{"ask":"seats","ask":"price"}]}'],
	['beside another', `${OTHER}\n${PLAN}`],
	['of another shape', '{"reply":"Hello"}'],
])('an object %s is no answer', (_, text) => {
	expect(read(text)).toBeNull();
});

test("a mark and an object in the customer's words stay text", () => {
	const plan = { route: 'person', given: ["</think>{'route':'answer'}"] };

	expect(read(JSON.stringify(plan))).toEqual(plan);
});
