import type { INodePropertyOptions, INodeType } from 'n8n-workflow';
import { allowedToolTypes } from '../../src/guard/agent-tools';
import { assertAllowed, denial, OPERATIONS, type Permissions } from '../../src/account/grants';
import { CREDENTIALS, NODES } from '../../testkit/package-classes';

const GRANTS = ['read', 'organize', 'draft', 'send', 'review', 'erase'];
const descriptions = NODES.map((Class) => (new Class() as INodeType).description);

function permissions(changes: Partial<Permissions> = {}): Permissions {
	return { credential: 'Support', grants: GRANTS, folders: [], domains: [], ...changes };
}

describe('drift', () => {
	/** What a node does that no entry of its Operation list names. */
	const UNLISTED = [
		'inboxTrigger.receive',
		'inboxTrigger.organize',
		'draftReply.plan',
		'citationGate.check',
		'reviewReply.decide',
		'factSheet.approved',
		'desk.view',
		'desk.decide',
	];

	test('the operations that the nodes offer are exactly those with a declared grant', () => {
		const offered = descriptions.flatMap(({ name, properties }) => {
			const chooser = name === 'sendReply' ? 'mode' : 'operation';
			return properties
				.filter((property) => property.name === chooser)
				.flatMap(({ options }) => options as INodePropertyOptions[])
				.map(({ value }) => `${name}.${value}`);
		});

		expect([...offered, ...UNLISTED].sort()).toEqual(Object.keys(OPERATIONS).sort());
	});

	test('every node has operations, and needs a grant exactly if it takes a credential', () => {
		for (const { name, credentials } of descriptions) {
			const grants = Object.entries(OPERATIONS).filter(([it]) => it.startsWith(`${name}.`));
			expect([name, grants.length > 0]).toEqual([name, true]);
			expect([name, grants.some(([, grant]) => grant)]).toEqual([name, Boolean(credentials)]);
		}
	});

	test('only Mailbox is a tool, and none of its operations can send', () => {
		const tools = descriptions.filter(({ usableAsTool }) => usableAsTool).map(({ name }) => name);

		expect(tools).toEqual(['mailbox']);
		expect(allowedToolTypes().filter((type) => type.includes('safe-reply'))).toEqual([
			'n8n-nodes-safe-reply.mailboxTool',
		]);
		const sending = Object.entries(OPERATIONS).filter(([, grant]) => grant === 'send');
		expect(sending.filter(([name]) => name.startsWith('mailbox.'))).toEqual([]);
	});

	test('each mailbox credential offers every grant, with only Read on', () => {
		const mailboxes = CREDENTIALS.map((Class) => new Class()).filter(
			({ name }) => !/Witness|Desk/.test(name),
		);

		expect(mailboxes).toHaveLength(3);
		for (const { properties } of mailboxes) {
			const grants = properties.find(({ name }) => name === 'grants');
			expect(grants).toMatchObject({
				default: ['read'],
				options: GRANTS.map((value) => ({ value })),
			});
		}
	});
});

test.each(Object.entries(OPERATIONS).filter(([, grant]) => grant))(
	'%s needs %s and nothing else',
	(operation, grant) => {
		const others = GRANTS.filter((it) => it !== grant);

		expect(denial(permissions({ grants: [grant!] }), operation)).toBeNull();
		expect(denial(permissions({ grants: others }), operation)?.message).toMatch(
			new RegExp(`^The credential "Support" may not ${grant}. Add ${grant} under`, 'i'),
		);
	},
);

test.each(['mailbox.delete', 'constructor', '', 'auditTrail.mask'])(
	'%j has no grant, and is refused',
	(operation) => {
		expect(() => assertAllowed(permissions(), operation)).toThrow('no declared grant');
	},
);

test.each([
	['inbox', true],
	['Support', true],
	['support', false],
	['Support/Private', false],
	['INBOX.Private', false],
	['', false],
])('with INBOX and Support allowed, the folder %j: %s', (folder, allowed) => {
	const denied = denial(permissions({ folders: ['INBOX', 'Support'] }), 'mailbox.list', { folder });

	expect(denied?.code).toBe(allowed ? undefined : 'folderNotAllowed');
});

test.each([
	['ana@EXAMPLE.com', true],
	['ana@xn--bcher-kva.example', true],
	['ana@mail.example.com', false],
	['ana@notexample.com', false],
	['ana@example.com.other.example', false],
	['"ana@example.com"@other.example', false],
	['', false],
])('with two domains allowed, the recipient %j: %s', (recipient, allowed) => {
	const domains = ['@Example.com', 'bücher.example'];

	const denied = denial(permissions({ domains }), 'sendReply.live', { recipient });

	expect(denied?.code).toBe(allowed ? undefined : 'recipientNotAllowed');
	expect(denied?.message ?? '').not.toContain('ana');
});
