<script lang="ts">
  import type { Rect } from '../../../core/schema/node';
  import { useApp } from '../../state/app';
  import Outline from '../../ui/stage/Outline.svelte';
  import PixelPatch from './PixelPatch.svelte';

  /** An element's pixels, shown where it should be. */
  const { source, box }: { source: Rect; box: Rect } = $props();
  const { pins } = useApp();
</script>

<Outline kind="unlined" {box} size={pins.tree.size}>
  <div><PixelPatch box={source} /></div>
</Outline>

<style>
  div {
    height: 100%;
    opacity: 0.8;
  }
</style>
