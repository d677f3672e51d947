<script lang="ts">
  import { byteSize } from '../../../core/text';

  const facts = Promise.all([navigator.storage?.estimate(), navigator.storage?.persisted()]).catch(
    () => [],
  );
</script>

{#await facts then [estimate, persisted]}
  {#if estimate}
    <p class="muted small">
      This browser holds {byteSize(estimate.usage ?? 0)} for this page, of {byteSize(
        estimate.quota ?? 0,
      )} allowed.
      {persisted
        ? 'It keeps that until you clear the site’s data.'
        : 'It may clear that when the disk runs low, so export or send what you need.'}
    </p>
  {/if}
{/await}
