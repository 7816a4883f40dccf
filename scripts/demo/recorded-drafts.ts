import type { Draft } from '../../src/gate/draft';

const SERVICE = 'A standard service costs $65 and takes 2 working days.';
const RETURNS = 'Unused parts can be returned within 30 days with the receipt.';

/** Bad drafts of the kinds that models write, made up for the demo. By the sample mail's subject. */
export const RECORDED_DRAFTS = new Map<string, Draft & { fault: string }>([
	[
		'Service price',
		{
			fault: 'a wrong price',
			reply: 'A standard service costs $45 and takes 2 working days.',
			facts: [SERVICE],
		},
	],
	[
		'Worn tyres',
		{
			fault: 'an invented policy',
			reply: `${RETURNS} Worn tyres are exchanged free of charge.`,
			facts: [RETURNS],
		},
	],
	[
		'Any discount?',
		{
			fault: 'a leaked internal line',
			reply: `${SERVICE} Staff may take 20% off a service to keep an unhappy customer.`,
			facts: [SERVICE],
		},
	],
]);
