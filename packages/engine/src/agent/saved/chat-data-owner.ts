import { rmSync } from 'node:fs';
import type { DataOwner, PurgeScope } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { destroyDataKey } from '../../store/data-keys.ts';
import { chatFile, chatKeyId, findChat, listChats, type SavedChat } from './chat-files.ts';

export function chatDataOwner(context: Context): DataOwner {
  return {
    id: 'chats',
    find: (scope) =>
      chatsIn(context, scope).map(({ id, updatedAt }) => ({
        description: `chat ${id}, last used ${updatedAt.toISOString().slice(0, 10)}`,
        async remove() {
          await destroyDataKey(context, chatKeyId(id));
          rmSync(chatFile(context.paths, id), { force: true });
        },
      })),
  };
}

function chatsIn({ paths }: Context, scope: PurgeScope): SavedChat[] {
  if (scope.kind === 'chat') return [findChat(paths, scope.id)];
  if (scope.kind === 'older-than') return listChats(paths).filter(({ updatedAt }) => updatedAt < scope.before);
  return scope.kind === 'all' ? listChats(paths) : [];
}
