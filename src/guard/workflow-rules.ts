/** The codes that a finding's `rule` can have. They are stable: scripts may depend on them. */
export const WORKFLOW_RULES = {
	'tool-not-allowed': 'A model that reads mail has a tool that is not on the allow-list.',
	'ungated-send': 'Model output reaches a stock mail-sending node without passing the gate.',
	'unreviewed-text': 'Model output reaches Review Reply with no step that waits for a person.',
	'untrusted-facts': "A model's output or the mail's text is wired into facts or records.",
	'attribution-appended': "A stock mail-sending node will append n8n's attribution.",
	'gate-disabled': 'A Citation Gate is disabled, so it passes every draft to Approved.',
	'sub-workflow-not-inspected':
		'Mail or its reply passes through a workflow that is not in the file.',
	'node-unreadable': 'A node has no name or no type, or shares its name, so it was not checked.',
	'connection-misnamed': 'A connection misspells the name of a node, so it was not followed.',
} as const;

export type WorkflowRule = keyof typeof WORKFLOW_RULES;

export interface Note {
	node: string;
	rule: 'send-can-repeat';
	message: string;
}

export interface Finding {
	/** The name of the node to change. */
	node: string;
	rule: WorkflowRule;
	message: string;
	/** The workflow's name or position, when several were checked at once. */
	workflow?: string;
}
