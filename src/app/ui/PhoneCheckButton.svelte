<script lang="ts">
  const { quiet = false }: { quiet?: boolean } = $props();

  let open = $state(false);
</script>

<button class={{ quiet, muted: quiet }} onclick={() => (open = true)}>Check this phone</button>
{#if open}
  {#await import('./PhoneCheck.svelte') then { default: PhoneCheck }}
    <PhoneCheck onclose={() => (open = false)} />
  {/await}
{/if}
