import JSZip from 'jszip';

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

export const run = (text: string, properties = '') =>
	`<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

export const paragraph = (content: string, properties = '') =>
	`<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;

export const styled = (style: string, text: string) =>
	paragraph(text, `<w:pStyle w:val="${style}"/>`);

export const step = (text: string) =>
	paragraph(text, '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>');

export const table = (rows: string[][]) =>
	`<w:tbl>${rows.map((cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;

/** With the style ids of a German Word, one numbered list and one footnote. */
export function wordFile(body: string): Promise<Buffer> {
	const style = (id: string, name: string, more = '') =>
		`<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
	const parts = {
		document: `<w:document ${W}><w:body>${body}</w:body></w:document>`,
		styles: `<w:styles ${W}>${style('Titel', 'Title')}${style('berschrift1', 'heading 1')}${style('Versteckt', 'Versteckt', '<w:rPr><w:vanish/></w:rPr>')}</w:styles>`,
		numbering: `<w:numbering ${W}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
		footnotes: `<w:footnotes ${W}><w:footnote w:id="2">${paragraph('Members only.')}</w:footnote></w:footnotes>`,
	};
	const zip = new JSZip();
	for (const [name, xml] of Object.entries(parts)) zip.file(`word/${name}.xml`, xml);
	return zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
}
