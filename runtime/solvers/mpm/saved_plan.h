/* What a checkpoint keeps of a plan, so that a run goes on to the same bits. */
#pragma once

#include "io/codec.h"

void plan_serialize(codec *codec, void *saved_plan);
