// Package dina diagnoses which skills students have mastered, by the Bayesian DINA
// and DINO models.
//
// Each student has a [Pattern] of mastered skills, and each item needs some skills.
// A student who is ready for an item, by the [Rule], answers it rightly with
// probability 1 - slip, and any other with probability guess. A [Structure] says
// how common each pattern is.
//
// [Fit] samples the posterior, and [Posterior.Score] turns it into each student's
// probabilities. [Simulate] makes exams whose truth is known.
package dina
