<script lang="ts">
  import { distinct, present } from '../../../core/lists';
  import { UNKNOWN_PACKAGE } from '../../../core/schema/session';
  import { useApp } from '../../state/app';

  const { device, phone, recorder, sessions, attempt } = useApp();

  let installed = $state.raw<string[]>([]);
  attempt(async () => (installed = await device.listApps()));

  const chosen = $derived(
    phone.appUnderReview === UNKNOWN_PACKAGE ? undefined : phone.appUnderReview,
  );
  const shown = $derived(chosen ?? phone.link.frontPackage);
  const options = $derived(distinct(present([shown, ...installed])).sort());
  // Browsing a closed list with the arrow keys changes its value, so launching is its own step.
  let picked = $derived(shown);

  /** A session with screens stays about its own app, so another app gets another session. */
  async function launch(packageName: string): Promise<void> {
    await recorder.launch(packageName);
    if (packageName === chosen) return;
    if (chosen && sessions.current?.screens.length) await sessions.show();
    const session = await sessions.ensure(packageName, phone.simulated);
    if (session.packageName === packageName) return;
    await sessions.apply(session, { type: 'web.edit', payload: { packageName } });
  }
</script>

<div class="stack tight">
  <label class="muted small" for="app-under-review">App under review</label>
  <div class="row">
    <select id="app-under-review" class="grow clip" bind:value={picked}>
      {#each options as name (name)}<option>{name}</option>{/each}
    </select>
    <button disabled={!picked} onclick={() => attempt(() => picked && launch(picked))}>
      Launch
    </button>
  </div>
  {#if chosen && picked !== chosen && sessions.current?.screens.length}
    <p class="muted small">This starts a new session. The present one stays in History.</p>
  {/if}
</div>
