import { checkWorkflow } from '../../src/guard';
import { chain, connect, node, sharedN8n } from '../../testkit/real';

const LANGCHAIN = '@n8n/n8n-nodes-langchain';

/** Some nodes, such as vector stores, work out their outputs in an expression. */
const isTool = ({ outputs }: { outputs?: unknown }) =>
	JSON.stringify(outputs ?? '').includes('ai_tool');

function isAllowed(type: string): boolean {
	const workflow = chain(node('Inbox', 'inboxTrigger'), node('Agent', `${LANGCHAIN}.agent`));
	connect(workflow, node('Tool', type), 'Agent', 'ai_tool');
	return !checkWorkflow(workflow).findings.some(({ rule }) => rule === 'tool-not-allowed');
}

let offered: string[];
beforeAll(async () => {
	offered = [...new Set((await sharedN8n().nodeTypes()).filter(isTool).map(({ name }) => name))];
});

test('of all the tools that n8n offers, exactly the intended ones are allowed', () => {
	expect(offered.length).toBeGreaterThan(200);
	expect(offered).toEqual(
		expect.arrayContaining(['n8n-nodes-base.gmailTool', `${LANGCHAIN}.toolCode`]),
	);

	expect(offered.filter(isAllowed).sort()).toEqual([
		`${LANGCHAIN}.agentTool`,
		`${LANGCHAIN}.toolCalculator`,
		`${LANGCHAIN}.toolThink`,
		'n8n-nodes-safe-reply.mailboxTool',
	]);
});

test('n8n offers no other node of ours as a tool', () => {
	expect(offered.filter((type) => type.startsWith('n8n-nodes-safe-reply.'))).toEqual([
		'n8n-nodes-safe-reply.mailboxTool',
	]);
});

test.each([
	`${LANGCHAIN}.toolOfNextYear`,
	'n8n-nodes-safe-reply.sendReplyTool',
	'n8n-nodes-other.mailboxTool',
])('the invented tool %s is refused', (type) => {
	expect(offered).not.toContain(type);
	expect(isAllowed(type)).toBe(false);
});
