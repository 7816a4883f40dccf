// Between n8n's request and the Desk's.
import { readFile } from 'node:fs/promises';
import type { IDataObject, IWebhookFunctions, MultiPartFormData } from 'n8n-workflow';
import { type DeskRequest, type DeskResponse, page } from '../../src/desk/http';
import type { Person } from '../../src/desk/login';
import { respond } from '../../src/desk/routes';
import { messagePage } from '../../src/desk/views/outside';
import { MINUTE } from '../../src/duration';
import type { Model } from '../../src/model/model';
import { Problem } from '../../src/problem';
import { chatModel, hasChatModel } from '../shared/chat-model';
import { nodeError } from '../shared/errors';
import { textOf } from '../shared/parameters';
import { addressOf, logFailure, mailboxRun } from './address';
import { DESK_CREDENTIAL } from './properties';

/** A part of an import is a long answer. */
const MODEL_DEADLINE = 5 * MINUTE;

/** Only text is taken, whatever else a body's parser has made. */
function fieldsOf(values: unknown): URLSearchParams {
	const fields = new URLSearchParams();
	for (const [name, value] of Object.entries(typeof values === 'object' ? (values ?? {}) : {}))
		for (const each of [value].flat()) if (typeof each === 'string') fields.append(name, each);
	return fields;
}

function requestOf(context: IWebhookFunctions): DeskRequest {
	const { method, headers, query, body, ip = '', contentType } = context.getRequestObject();
	const request = { query: fieldsOf(query), form: null, headers, client: ip };
	if (method !== 'POST') return request;
	// The files of any other body would be paths that the client has named.
	if (contentType !== 'multipart/form-data') return { ...request, form: fieldsOf(body) };
	const { data, files } = body as MultiPartFormData.Request['body'];
	const [upload] = [files.file ?? []].flat();
	const file = upload?.originalFilename
		? {
				name: upload.originalFilename,
				size: upload.size ?? 0,
				read: (): Promise<Buffer> => readFile(upload.filepath),
			}
		: undefined;
	return { ...request, form: fieldsOf(data), file };
}

async function peopleOf(context: IWebhookFunctions): Promise<Person[]> {
	if (!context.getNode().credentials?.[DESK_CREDENTIAL]) return [];
	const first = await context.getCredentials(DESK_CREDENTIAL);
	const more = (first.people as { person?: IDataObject[] } | undefined)?.person ?? [];
	return [first, ...more]
		.map(({ user, password }) => ({ name: textOf(user), password: String(password ?? '') }))
		.filter(({ name, password }) => name && password.trim());
}

async function answer(context: IWebhookFunctions, request: DeskRequest): Promise<DeskResponse> {
	const closed = (message: string): DeskResponse => page(messagePage(message), 503);
	if (context.getMode() === 'manual')
		return closed(
			"This is a test address. Publish the workflow, and open the Desk's Production URL.",
		);
	const people = await peopleOf(context);
	if (!people.length)
		return closed(
			'This Desk is closed, since nobody can log in. In n8n, give it a Desk credential with a user and a password.',
		);
	// n8n would keep each prompt of a traced model, and with it every private remark.
	const model = (): Promise<Model> =>
		chatModel(context, 0, { traced: false, deadline: MODEL_DEADLINE }).catch(
			async (error: unknown) => {
				const { message } = await nodeError(context.getNode(), error);
				throw new Problem('modelNotReady', `The AI model is not set up right in n8n: ${message}`);
			},
		);
	const desk = {
		...addressOf(context),
		people,
		run: await mailboxRun(context),
		timeZone: context.getTimezone(),
		model: hasChatModel(context) ? model : undefined,
	};
	return await respond(desk, request);
}

/** It never throws, since n8n would then save an execution. */
export async function serve(context: IWebhookFunctions): Promise<void> {
	const request = requestOf(context);
	const { status, headers, body } = await answer(context, request).catch(async (error: unknown) => {
		await logFailure(context, error);
		// Whoever asks may not be logged in, so the cause is not shown.
		const message =
			"Something went wrong. Please try again in a moment. If it lasts, n8n's log has the cause.";
		return page(messagePage(message, request.form ?? undefined), 500);
	});
	const response = context.getResponseObject();
	// n8n lets any site read a webhook's answer.
	response.removeHeader('access-control-allow-origin');
	response.writeHead(status, headers).end(body);
}
