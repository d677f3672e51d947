<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import { pinNumbers } from '../../../core/draft/save';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { targetOf } from '../../../core/schema/pin-kind';
  import { useApp } from '../../state/app';

  const { draft }: { draft: DraftWorkspace } = $props();
  const { checking, drafts, phone, sessions, attempt } = useApp();

  function check(): Promise<void> {
    const numbers = sessions.current ? pinNumbers(sessions.current, draft) : [];
    const pins = draft.items.map(({ comment, bounds, nodeUid }, at) => ({
      number: numbers[at] ?? at + 1,
      comment,
      target: targetOf(bounds, nodeUid),
    }));
    return checking.start(draft.screen, pins);
  }
</script>

{#if phone.connected && draft.screen.app}
  <button
    class="quiet"
    title="Captures it in dark mode, at 200% text, on a small display and in landscape"
    disabled={draft.lifecycle === 'capturing' || drafts.job !== undefined}
    onclick={() => attempt(check)}
  >
    <Columns />Check this screen
  </button>
{/if}

<style>
  button {
    margin: -8px 6px 14px;
    padding: 0 8px;
  }
</style>
