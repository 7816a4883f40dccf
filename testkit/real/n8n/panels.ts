import {
	type INodeParameters,
	type INodeProperties,
	type INodeTypeDescription,
	NodeHelpers,
} from 'n8n-workflow';

/** One way to set a node, and the labels that its panel must then show. */
export interface Panel {
	title: string;
	parameters: INodeParameters;
	labels: string[];
}

/** n8n moves Authentication into the credential's dialog. */
const isField = ({ name, type }: INodeProperties) => type !== 'hidden' && name !== 'authentication';

/** An operation that n8n adds to some nodes that take an OAuth2 credential. */
const CUSTOM_API_CALL = '__CUSTOM_API_CALL__';

export const newestVersion = ({ version }: INodeTypeDescription) => Math.max(...[version].flat());

function choicesOf({ type, options = [] }: INodeProperties, offered): unknown[] {
	if (type === 'boolean') return [true, false];
	return type === 'options' ? options.filter(offered).map((option) => option.value) : [];
}

/** A panel for each operation, and as many more as it takes to show every field once. */
export function panelsOf(type: INodeTypeDescription): Panel[] {
	const node = { typeVersion: newestVersion(type) };
	const complete = (values: INodeParameters) =>
		NodeHelpers.getNodeParameters(type.properties, values, true, false, node, type) ?? {};

	/** Also adds every option of a collection, and one entry of a list, to `values`. */
	function unfold(properties, values, root = values): INodeProperties[] {
		const shown = properties.filter((property) =>
			NodeHelpers.displayParameter(values, property, node, type, root),
		);
		return shown.filter(isField).flatMap((property) => {
			const { name, options = [] } = property;
			const defaults = (fields) => Object.fromEntries(fields.map((it) => [it.name, it.default]));
			if (property.type === 'collection') {
				values[name] = { ...defaults(options), ...values[name] };
				return [property, ...unfold(options, values[name], root)];
			}
			if (property.type !== 'fixedCollection') return [property];
			values[name] = {};
			return options.flatMap((group) => {
				const entry = defaults(group.values);
				values[name][group.name] = property.typeOptions?.multipleValues ? [entry] : entry;
				return unfold(group.values, entry, root);
			});
		});
	}

	const rules = JSON.stringify(type.properties, (key, value) =>
		['description', 'name', 'value', 'default'].includes(key) ? undefined : value,
	);
	const decides = ({ name }: INodeProperties) =>
		name === 'operation' || new RegExp(`"/?${name}":`).test(rules);

	const panels: Panel[] = [];
	const covered = new Set<unknown>();
	const tried = new Set<string>();
	const waiting: INodeParameters[] = [{}];
	for (const choices of waiting) {
		const parameters = complete(choices);
		const state = JSON.stringify(parameters);
		if (tried.has(state)) continue;
		tried.add(state);

		const fields = unfold(type.properties, parameters);
		const sights = [parameters.operation, ...fields];
		if (sights.some((sight) => !covered.has(sight))) {
			const title = [type.displayName, ...Object.values(choices)].join(' ');
			panels.push({ title, parameters, labels: fields.map(({ displayName }) => displayName) });
		}
		for (const sight of sights) covered.add(sight);
		const offered = (option) =>
			option.value !== CUSTOM_API_CALL &&
			NodeHelpers.displayParameter(parameters, option, node, type);
		for (const field of fields.filter((it) => type.properties.includes(it) && decides(it))) {
			waiting.push(
				...choicesOf(field, offered).map((it) => ({ ...choices, [field.name]: it as string })),
			);
		}
	}
	return panels;
}
