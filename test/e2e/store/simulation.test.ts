process.env.SIMULATION_SCHEDULES ??= '400';
jest.requireActual('../../simulation/simulation.test');
