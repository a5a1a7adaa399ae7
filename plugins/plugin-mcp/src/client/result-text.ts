import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';

/** A result as text. Whatever is not text is only named. */
export function resultText({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(blockText);
  if (structuredContent !== undefined && !content.some(({ type }) => type === 'text')) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join('\n');
}

function blockText(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
    case 'audio':
      return `[${block.mimeType}, ${Buffer.byteLength(block.data, 'base64')} bytes, left out]`;
    case 'resource_link':
      return `[link: ${block.uri}] ${block.description ?? block.name}`;
    case 'resource': {
      const { resource } = block;
      return 'text' in resource ? `[${resource.uri}]\n${resource.text}` : `[${resource.uri}, binary, left out]`;
    }
  }
}
