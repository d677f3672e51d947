<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import type { Session } from '../../../core/schema/session';
  import { chooseComment } from '../../../workflows/page/merge';
  import { useApp } from '../../state/app';

  const { session, item }: { session: Session; item: Item } = $props();
  const app = useApp();

  function choose(otherComment?: string): void {
    app.attempt(() => chooseComment(app, session.sessionId, item.itemId, otherComment));
  }
</script>

<div class="caution stack close" role="group" aria-label="Wordings">
  <p>This request was reworded in two places. Choose one wording.</p>
  {#each [item.comment, ...(item.otherComments ?? [])] as comment, index (index)}
    <div class="row">
      <span class="grow prose">{comment}</span>
      <button
        aria-label="Keep “{comment}”"
        disabled={app.sessions.locked}
        onclick={() => choose(index === 0 ? undefined : comment)}
      >
        Keep
      </button>
    </div>
  {/each}
</div>

<style>
  span {
    color: var(--ink);
  }
</style>
