#!/bin/sh
# A sweep on two machines with four GPUs each. Submit it again to go on where it stopped.
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=2
#SBATCH --time=8:00:00
#SBATCH --requeue

# Every machine must see the scene and the folder "study".
mpirun --bind-to none mpmrt sweep scene.lua dx=0.02,0.01,0.005 viscosity=0.001,0.01,0.1,1 --out study
