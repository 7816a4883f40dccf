import type { IExecuteFunctions } from 'n8n-workflow';
import { oneAddressIn } from '../../src/audit/one-address';
import { entriesOf } from '../../src/entries';
import { eraseOwn, exportFile, exportItems, recordFields } from '../../src/flows/audit/own-rows';
import { verifyTrail } from '../../src/flows/audit/verify';
import type { Run } from '../../src/flows/run';
import { Problem } from '../../src/problem';
import { timeIn } from '../../src/time';
import type { Routed } from '../shared/execution';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';
import { mailFinder } from '../shared/upstream';
import { masked } from './mask';

type Handler = (context: IExecuteFunctions, run: Run, index: number) => Promise<Routed | Routed[]>;

const MIME_TYPES = { jsonl: 'application/x-ndjson', csv: 'text/csv' };

export const HANDLERS: Record<string, Handler> = {
	async record(context, run, index) {
		const { fields, item } = masked(context, index);
		const address = textOf(context.getNodeParameter('correspondent', index, ''));
		const party = address
			? { from: { address: oneAddressIn(address, 'Correspondent') } }
			: mailFinder(context)(index);
		if (!party) {
			throw new Problem(
				'noCorrespondent',
				'The record needs a correspondent, so that it can be erased later. Set Correspondent to their address.',
			);
		}
		await recordFields(run, fields, party);
		// Without the pseudonym: logged beside the masked address, it would outlast an erasure.
		return { json: item };
	},

	async verify(context, run, index) {
		const result = await verifyTrail(run, textOf(context.getNodeParameter('anchor', index, '')));
		if (!result.ok && context.getNodeParameter('failIfBroken', index) === true) {
			throw new Problem(
				'chainBroken',
				`${result.summary} Keep a copy of the store, and compare it with a backup.`,
			);
		}
		return { json: result };
	},

	async export(context, run, index) {
		const filters = context.getNodeParameter('filters', index, {});
		const query = {
			since: timeIn(filters.since, 'Since', context.getTimezone()),
			until: timeIn(filters.until, 'Until', context.getTimezone()),
			events: entriesOf(filters.events),
			// An expression that gave nothing must not export everyone.
			correspondent: 'correspondent' in filters ? textOf(filters.correspondent) : undefined,
		};
		const formats = ['items', 'jsonl', 'csv'] as const;
		const format = choiceOf(context.getNodeParameter('format', index), 'Format', formats);
		if (format === 'items') {
			const limit = wholeNumberIn(context.getNodeParameter('limit', index), 'Limit', 1, 100_000);
			return (await exportItems(run, query, limit)).map((json) => ({ json }));
		}
		const { rows, file } = await exportFile(run, query, format, (stream) =>
			context.helpers.prepareBinaryData(stream, `audit.${format}`, MIME_TYPES[format]),
		);
		return { json: { rows, format }, binary: { data: file } };
	},

	async erase(context, run, index) {
		return { json: await eraseOwn(run, textOf(context.getNodeParameter('address', index, ''))) };
	},
};
