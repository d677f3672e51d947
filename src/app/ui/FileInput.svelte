<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  const { onpick, ...rest }: { onpick(files: File[]): void } & HTMLInputAttributes = $props();

  let input: HTMLInputElement;
  export const open = (): void => input.click();

  function onchange(): void {
    const files = [...(input.files ?? [])];
    // Choosing the same file again must fire again.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<input type="file" hidden {...rest} bind:this={input} {onchange} />
