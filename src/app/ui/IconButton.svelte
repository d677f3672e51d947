<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  type Props = { icon: Component; label: string } & HTMLButtonAttributes;
  const { icon: Icon, label, ...rest }: Props = $props();
</script>

<button class="icon" aria-label={label} title={label} {...rest}><Icon /></button>
