/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

#define PLUMB_TYPE_FAULTS_VIEW (plumb_faults_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFaultsView, plumb_faults_view, PLUMB, FAULTS_VIEW, PlumbView)
