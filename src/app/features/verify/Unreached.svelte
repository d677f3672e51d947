<script lang="ts">
  import type { Session } from '../../../core/schema/session';
  import { findScreen } from '../../../core/session/session';
  import type { Tour } from '../../../workflows/page/verify-all';
  import { useApp } from '../../state/app';

  const { session, unreached }: { session: Session; unreached: Tour['unreached'] } = $props();
  const { replaying, router, verifying, attempt } = useApp();

  function namesOf(screenIds: string[]): string {
    const names = screenIds.map((id) => `“${findScreen(session, id)?.displayName}”`);
    return new Intl.ListFormat('en-GB').format(names);
  }
</script>

<div class="caution stack close">
  {#each unreached as { screenIds, why } (why)}
    <p><b>{namesOf(screenIds)} {screenIds.length > 1 ? 'were' : 'was'} not reached.</b> {why}</p>
  {/each}
  <div class="row">
    <button
      class="chip"
      disabled={replaying.progress !== undefined}
      onclick={() => attempt(() => verifying.all())}
    >
      Verify all again
    </button>
    <button class="chip" onclick={() => router.go('phone')}>Go there by hand</button>
  </div>
</div>
