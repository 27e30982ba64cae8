<script setup lang="ts">
import PageHeader from '@/components/PageHeader.vue'
import { t } from '@/i18n'
import BriefingList from './BriefingList.vue'
import LessonList from './LessonList.vue'
import NoticeBoard from './NoticeBoard.vue'
</script>

<template>
  <div class="page narrow stack">
    <PageHeader :title="t('project.enums.tab.memory')" />
    <BriefingList />
    <LessonList />
    <NoticeBoard />
  </div>
</template>
