<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { modal } from '../browser/modal';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    /** The close button's name. */
    hide: string;
    width?: string;
    onclose(): void;
    /** Buttons beside the title. */
    actions?: Snippet;
    children: Snippet;
  }

  const { title, hide, width, onclose, actions, children }: Props = $props();
  const id = $props.id();
</script>

<dialog {@attach modal} aria-labelledby={id} style:width {onclose}>
  <div class="stack">
    <div class="row wrap">
      <h2 {id} class="grow clip">{title}</h2>
      {@render actions?.()}
      <IconButton icon={X} label={hide} onclick={onclose} />
    </div>
    {@render children()}
  </div>
</dialog>
